export const CALLBACKS = ["agent", "model", "tool"].flatMap((step) => [
  `before_${step}_callbacks`,
  `after_${step}_callbacks`,
]);
