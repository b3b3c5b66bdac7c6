/** A compute shader that adds two floats. Its last addition, instruction 13 + `additions`, can have a wrong operand. */
export function spirvBinary({ valid = true, additions = 0 } = {}) {
  const [main, voidType, signature, f32, i32, one, index, entry, sum] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  const words = [0x07230203, 0x10000, 0, sum + additions + 1, 0];
  const add = (opcode, ...operands) => words.push(((operands.length + 1) << 16) | opcode, ...operands);
  add(17, 1);
  add(14, 0, 1);
  add(15, 5, main, 0x6e69616d, 0);
  add(16, main, 17, 8, 4, 1);
  add(19, voidType);
  add(33, signature, voidType);
  add(22, f32, 32);
  add(21, i32, 32, 1);
  add(43, f32, one, 0x3f800000);
  add(43, i32, index, 1);
  add(54, voidType, main, 0, signature);
  add(248, entry);
  for (let count = 1; count <= additions; ++count) add(129, f32, sum + count, one, one);
  add(129, f32, sum, one, valid ? one : index);
  add(253);
  add(56);
  return Buffer.from(new Uint32Array(words).buffer);
}
