// JSON Schema as a person reads it.

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [type]
 * @property {string} [description]
 * @property {string[]} [enum]
 * @property {Schema[]} [anyOf]
 * @property {Schema} [items]
 * @property {Record<string, Schema & Ordered>} [properties]
 * @property {string[]} [required]
 * @property {number} [minimum]
 * @property {number} [maximum]
 */

/** @typedef {Node | string} Content */
/** @typedef {{ "x-order"?: number }} Ordered */

/**
 * @param {Ordered} a
 * @param {Ordered} b
 */
export function inOrder(a, b) {
  return (a["x-order"] ?? 0) - (b["x-order"] ?? 0);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Content[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** Text in which backticks mark code. */
export function prose(text = "") {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

/** @param {string} reference */
export function nameOf(reference) {
  return reference.slice(reference.lastIndexOf("/") + 1);
}

/**
 * @param {Schema} schema
 * @returns {Content[]}
 */
export function typeOf(schema) {
  /** @param {Content[][]} choices */
  const either = (choices) => choices.flatMap((choice) => [" or ", ...choice]).slice(1);
  if (schema.$ref) return [element("a", { href: `#${nameOf(schema.$ref)}` }, nameOf(schema.$ref))];
  if (schema.anyOf) return either(schema.anyOf.map(typeOf));
  if (schema.enum) return either(schema.enum.map((name) => [element("code", {}, name)]));
  if (schema.items) return ["list of ", ...typeOf(schema.items)];
  const from = schema.minimum === undefined ? "" : ` from ${schema.minimum}`;
  const to = schema.maximum === undefined ? "" : ` to ${schema.maximum}`;
  return [`${schema.type ?? "anything"}${from}${to}`];
}

/**
 * An object's fields, the required ones first.
 * @param {Schema} schema
 * @param {string[]} [omitted]
 * @returns {HTMLElement}
 */
export function fieldsOf({ properties = {}, required = [] }, omitted = []) {
  const fields = Object.entries(properties).sort(([, a], [, b]) => inOrder(a, b));
  const names = [...new Set([...required, ...fields.map(([name]) => name)])];
  const rows = names.flatMap((name) => {
    const field = properties[name];
    if (!field || omitted.includes(name)) return [];
    const isRequired = required.includes(name);
    const choices = (field.anyOf ?? [field]).filter(({ type }) => isRequired || type !== "null");
    const inner = choices.map((choice) => choice.items ?? choice).filter((it) => it.properties);
    const label = element("b", {}, element("code", {}, isRequired ? name : `${name}?`));
    return [
      element("dt", {}, label, ...typeOf({ anyOf: choices })),
      element("dd", {}, ...prose(field.description), ...inner.map((it) => fieldsOf(it))),
    ];
  });
  return element("dl", {}, ...rows);
}
