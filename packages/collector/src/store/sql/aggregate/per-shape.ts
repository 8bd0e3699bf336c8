import type { Shape, Shapes } from './shapes.ts';

/** Works out something about a shape once, on first meeting it. */
export class PerShape<Value extends object | boolean, Of extends Shape = Shape> {
  readonly #values: (Value | undefined)[] = [];
  readonly #shapes: Shapes;
  readonly #make: (shape: Of) => Value;

  constructor(shapes: Shapes, make: (shape: Of) => Value) {
    this.#shapes = shapes;
    this.#make = make;
  }

  of(id: number): Value {
    return this.#values[id] ?? this.#add(id);
  }

  #add(id: number): Value {
    const value = this.#make(this.#shapes.all[id] as Of);
    // An array with gaps turns into a slow dictionary.
    while (this.#values.length <= id) this.#values.push(undefined);
    this.#values[id] = value;
    return value;
  }
}
