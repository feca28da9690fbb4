// Lays out the OpenAPI document, with a form that tries each operation.

import { element, fieldsOf, inOrder, nameOf, prose, typeOf } from "./schema.js";

/**
 * @typedef {import("./schema.js").Schema} Schema
 * @typedef {import("./schema.js").Ordered} Ordered
 * @typedef {{ description?: string, content: Record<string, Media> }} Body
 * @typedef {{ schema: Schema, example?: Record<string, string> }} Media
 *
 * @typedef {object} Operation
 * @property {string} operationId
 * @property {string[]} tags
 * @property {string} summary
 * @property {string} description
 * @property {Body} requestBody
 * @property {{ 200: Body }} responses
 *
 * @typedef {object} Api
 * @property {{ description: string, version: string }} info
 * @property {{ name: string, description: string }[]} tags
 * @property {Record<string, { post: Operation & Ordered }>} paths
 * @property {{ schemas: Record<string, Schema>, responses: Record<string, Body> }} components
 * @property {unknown} [security]
 */

const JSON_TYPE = "application/json";
/** These are in every query, and are shown once. */
const COMMON = ["id", "rules", "notation"];

/** @type {Api} */
const api = await (await fetch("v1/openapi.json")).json();
const { schemas, responses } = api.components;
const keyInput = document.querySelector("input");

/** @param {Body} body */
function media(body) {
  const [type, { schema, example }] = Object.entries(body.content)[0] ?? ["", { schema: {} }];
  return { type, example, schema: schemas[nameOf(schema.$ref ?? "")] ?? schema };
}

/** @param {Schema} schema */
function contents(schema) {
  if (schema.properties) return fieldsOf(schema, ["op", ...COMMON]);
  return element("p", {}, ...typeOf(schema), ". ", ...prose(schema.items?.description));
}

/**
 * JSON with a line for each field or item that has no others within it.
 * @param {unknown} value
 * @returns {string}
 */
function layOut(value, indent = "") {
  const flat = JSON.stringify(value, null, 1).replace(/\n */g, " ");
  if (typeof value !== "object" || value === null || (indent && flat.length < 64)) return flat;
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(([name, item]) => {
    const label = isList ? "" : `${JSON.stringify(name)}: `;
    return `\n${indent}  ${label}${layOut(item, `${indent}  `)}`;
  });
  return `${isList ? "[" : "{"}${lines.join(",")}\n${indent}${isList ? "]" : "}"}`;
}

/**
 * @param {string} path
 * @param {string} type
 * @param {string} body
 */
async function send(path, type, body) {
  try {
    const headers = new Headers({ "Content-Type": type });
    if (keyInput?.value) headers.set("Authorization", `Bearer ${keyInput.value.trim()}`);
    const response = await fetch(`..${path}`, { method: "POST", headers, body });
    return `${response.status} ${response.statusText}\n${layOut(await response.json())}`;
  } catch (error) {
    return `No answer: ${error}`;
  }
}

/**
 * @param {string} path
 * @param {Body} body
 */
function trial(path, body) {
  const { type, example } = media(body);
  const value = type === JSON_TYPE ? layOut(example) : `${new URLSearchParams(example)}`;
  const rows = Math.max(5, value.split("\n").length + 1);
  const input = element("textarea", { value, rows, spellcheck: false, ariaLabel: "Request body" });
  const output = element("pre", { hidden: true, ariaLive: "polite" });
  const form = document.createElement("form");
  form.append(element("h4", {}, "Try it"), input, element("button", {}, "Send"), output);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    output.textContent = await send(path, type, input.value);
    output.hidden = false;
  });
  return form;
}

/** @param {[string, { post: Operation }]} entry */
function operation([path, { post }]) {
  const reference = element(
    "div",
    {},
    element("h4", {}, "Query"),
    contents(media(post.requestBody).schema),
    element("h4", {}, "Answer"),
    contents(media(post.responses[200]).schema),
  );
  return element(
    "section",
    { id: post.operationId },
    element("h3", {}, element("code", {}, `POST ${path}`), post.summary),
    element("p", {}, ...prose(post.description)),
    element("div", { className: "columns" }, reference, trial(path, post.requestBody)),
  );
}

/** @param {[string, Schema]} entry */
function definition([name, schema]) {
  return element(
    "section",
    { id: name },
    element("h3", {}, name),
    element("p", {}, ...prose(schema.description)),
    schema.properties ? fieldsOf(schema) : element("p", {}, ...typeOf(schema)),
  );
}

const paths = Object.entries(api.paths).sort(([, a], [, b]) => inOrder(a.post, b.post));
const groups = api.tags.map((tag) => ({
  ...tag,
  paths: paths.filter(([, { post }]) => post.tags.includes(tag.name)),
}));
const anyQuery = Object.entries(schemas.ClassifyQuery?.properties ?? {});
const common = Object.fromEntries(anyQuery.filter(([name]) => COMMON.includes(name)));
const types = Object.entries(schemas).filter(([name]) => !/(Batch|Query|Answer)$/.test(name));

if (api.security) keyInput?.parentElement?.removeAttribute("hidden");
document.querySelector("h1")?.after(element("p", {}, ...prose(api.info.description)));
const [main, nav] = [document.querySelector("main"), document.querySelector("nav")];
main?.append(
  element("h4", {}, "In every query. A field marked ? may be left out or null."),
  fieldsOf({ properties: common }),
  ...groups.flatMap(({ name, description, paths }) => [
    element("h2", {}, name),
    element("p", {}, ...prose(description)),
    ...paths.map(operation),
  ]),
  element("h2", { id: "failures" }, "Failures"),
  element("p", {}, "Each has a ", element("a", { href: "#Failure" }, "Failure"), " as its body."),
  ...Object.entries(responses).map(([status, { description }]) =>
    element("p", {}, element("b", {}, `${status} `), ...prose(description)),
  ),
  element("h2", { id: "types" }, "Types"),
  ...types.map(definition),
);
nav?.append(
  ...groups.flatMap(({ name, paths }) => [
    element("p", {}, name),
    ...paths.map(([path, { post }]) =>
      element("a", { href: `#${post.operationId}` }, nameOf(path)),
    ),
  ]),
  element("p", {}, "Reference"),
  element("a", { href: "#failures" }, "Failures"),
  element("a", { href: "#types" }, "Types"),
);
// The target did not exist when the browser first looked for it.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
