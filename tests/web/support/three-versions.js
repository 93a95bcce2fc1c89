import * as newest from 'three';
import * as r137 from 'three-r137';
import * as r150 from 'three-r150';
import * as r170 from 'three-r170';

export const THREE_VERSIONS = [r137, r150, r170, newest].map((THREE) => [`r${THREE.REVISION}`, THREE]);
