import { BlendFunction, Effect } from 'postprocessing';

// The curve leaves the darks alone, so that the sweep keeps its colours and black plastic its shape. No valid pixel
// comes out black, which lets the film's check take a black tile for a fault.
const GRADE = `
  void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
    vec3 colour = max(inputColor.rgb, 0.0);
    float peak = max(colour.r, max(colour.g, colour.b));
    if (peak > 0.45) {
      float rolled = 1.0 - 0.3025 / (peak + 0.1);
      colour = mix(colour * rolled / peak, vec3(rolled), 1.0 - 1.0 / (1.0 + 0.15 * (peak - rolled)));
    }
    vec2 away = uv - 0.5;
    colour = colour * (1.0 - 0.6 * dot(away, away)) + 0.0018;
    outputColor = vec4(any(isnan(inputColor.rgb)) ? vec3(0.0) : colour, 1.0);
  }`;

/** Tone curve and vignette. */
export const createGrade = () => new Effect('Grade', GRADE, { blendFunction: BlendFunction.SRC });
