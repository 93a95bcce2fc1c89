// The JavaScript half of plain.hpp, linked into every module. `holder` is a handle, and `key` is the code of a MemberKey.
addToLibrary({
  // These two replace Emscripten's, which say only "Aborted()". The first needs ABORTING_MALLOC.
  $abortOnCannotGrowMemory: () => {
    throw new RangeError('riglab ran out of WebAssembly memory');
  },
  // Without exceptions, C++ comes here when asked for more than a module can ever hold.
  _abort_js: () => {
    throw new WebAssembly.RuntimeError('riglab stopped, most likely for lack of WebAssembly memory');
  },
  // That `abort` would first raise a signal, whose timers and exit would be a hundredth of the runtime's download.
  _setitimer_js: () => {},
  _setitimer_js__deps: [],
  proc_exit: () => {},
  proc_exit__deps: [],

  // No function is overloaded, passes a class or is named with a signature, so Embind need not check for those.
  $exposePublicSymbol: () => {},
  $exposePublicSymbol__deps: [],
  $replacePublicSymbol: (name, value) => {
    Module[name] = value;
  },
  $replacePublicSymbol__deps: [],
  $throwUnboundTypeError: () => {},
  $throwUnboundTypeError__deps: [],
  $getFunctionName: (name) => name,
  $createNamedFunction: (_name, made) => made,
  $throwInternalError: () => {},
  $throwInternalError__deps: [],
  // Names are ASCII, so the reader that is linked already will do.
  $readLatin1String: (address) => UTF8ToString(address),
  $readLatin1String__deps: ['$UTF8ToString'],
  // It would link printf, to show a type's address.
  $getTypeName: (type) => type,
  $getTypeName__deps: [],

  // By the address of the C++ literal. A preallocated array and interned names make a lookup several times faster.
  $plainNames: '=new Array(2 ** 16)',
  $plainKey__deps: ['$plainNames', '$UTF8ToString'],
  $plainKey: (key) => {
    if (key < 0) return ~key;
    plainNames[key] ??= Object.keys({ [UTF8ToString(key)]: 0 })[0];
    return plainNames[key];
  },
  $plainValue__deps: ['$Emval', '$plainKey'],
  $plainValue: (holder, key) => (key ? Emval.toValue(holder)[plainKey(key)] : Emval.toValue(holder)),

  plainMember__deps: ['$plainValue'],
  plainMember: (holder, key) => Emval.toHandle(plainValue(holder, key)),

  // -1 for null and undefined.
  plainLength__deps: ['$plainValue'],
  plainLength: (holder, key) => {
    const value = plainValue(holder, key);
    return value == null ? -1 : value.length;
  },

  plainTruth__deps: ['$plainValue'],
  plainTruth: (holder, key) => Boolean(plainValue(holder, key)),

  plainNumber__deps: ['$plainValue'],
  plainNumber: (holder, key) => plainValue(holder, key),

  plainNumbers__deps: ['$plainValue'],
  plainNumbers: (holder, key, into, count, heapIndex) => {
    const numbers = plainValue(holder, key);
    const heap = [HEAPU8, HEAPU32, HEAPF32, HEAPF64][heapIndex];
    const first = into / heap.BYTES_PER_ELEMENT;
    if (count > 16 && numbers.length === count) heap.set(numbers, first);
    else for (let i = 0; i < count; i++) heap[first + i] = numbers[i];
  },

  // Writes as much as there is room for, and returns the size of the whole in bytes.
  plainText__deps: ['$plainValue', '$stringToUTF8', '$lengthBytesUTF8'],
  plainText: (holder, key, into, room) => {
    const text = plainValue(holder, key);
    if (typeof text !== 'string') throw new TypeError(`${plainKey(key)} must be a string`);
    const written = stringToUTF8(text, into, room);
    // With room to spare for the longest character, nothing was cut off.
    return written < room - 4 ? written : lengthBytesUTF8(text);
  },

  plainSet__deps: ['$plainValue'],
  plainSet: (holder, key, value) => {
    Emval.toValue(holder)[plainKey(key)] = Emval.toValue(value);
  },
});
