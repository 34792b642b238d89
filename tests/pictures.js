/** An 8 × 8 BMP file whose pixel at (x, y) is `colour(x, y)`, as [red, green, blue]. */
export function bitmap(name, colour) {
  const content = Buffer.alloc(54 + 8 * 8 * 3);
  content.write("BM");
  for (const [place, value] of Object.entries({
    2: content.length,
    10: 54,
    14: 40,
    18: 8,
    22: -8,
    26: 1 + (24 << 16),
  })) {
    content.writeInt32LE(value, Number(place));
  }
  for (let pixel = 0; pixel < 64; pixel++)
    content.set(colour(pixel % 8, pixel >> 3).toReversed(), 54 + 3 * pixel);
  return { name, content };
}

export const plain = (name, colour) => bitmap(name, () => colour);
