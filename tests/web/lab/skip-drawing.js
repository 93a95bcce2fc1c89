/** Runs in the page. Only the full run compiles shaders, which in software is much of the cost of opening the lab. */
function skip(compiles) {
  const gl = WebGL2RenderingContext.prototype;
  const drawing = ['drawArrays', 'drawElements', 'drawElementsInstanced', 'blitFramebuffer', 'clear', 'generateMipmap'];
  for (const name of drawing) gl[name] = () => {};
  if (compiles) return;
  for (const name of ['compileShader', 'linkProgram', 'useProgram']) gl[name] = () => {};
  gl.getProgramParameter = (_, name) => (name === gl.ACTIVE_UNIFORMS || name === gl.ACTIVE_ATTRIBUTES ? 0 : true);
}

/** An init script for tests that look at no pixels. */
export const SKIP_DRAWING = `(${skip})(${Boolean(process.env.RIGLAB_FULL)})`;
