// A `file:` dependency is a link, from which a second React would otherwise be found.
export default { resolve: { dedupe: ['react', 'react-dom', 'three'] } };
