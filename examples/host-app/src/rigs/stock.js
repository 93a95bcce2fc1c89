// Written by `riglab init`, for the rig files in this folder.
export * from 'riglab/stock.js';
