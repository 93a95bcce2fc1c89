export { chamferBox } from './internal/stock/chamfer-box.js';
export { makeMaterials } from './internal/stock/materials.js';
export { ringSeg } from './internal/stock/ring-seg.js';
export { canvasTex } from './internal/stock/textures.js';
