/** Works out something about a shape once, on first meeting it. */
export class PerShape<Shape extends { id: number }, Value extends object | boolean> {
  readonly #values: (Value | undefined)[] = [];
  readonly #make: (shape: Shape) => Value;

  constructor(make: (shape: Shape) => Value) {
    this.#make = make;
  }

  of(shape: Shape): Value {
    return this.#values[shape.id] ?? this.#add(shape);
  }

  #add(shape: Shape): Value {
    const value = this.#make(shape);
    // An array with gaps turns into a slow dictionary.
    while (this.#values.length <= shape.id) this.#values.push(undefined);
    this.#values[shape.id] = value;
    return value;
  }
}
