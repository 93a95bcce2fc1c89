import { build } from './lib/toolchain.js';

build('native', ['riglab-native']);
console.log('Built build/native/riglab-native');
