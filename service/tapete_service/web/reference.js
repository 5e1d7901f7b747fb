// The interactive reference at /docs: Swagger UI, on this server's own document.

/** @type {(options: object) => unknown} */
const showReference = Reflect.get(globalThis, "SwaggerUIBundle");

/**
 * A plugin. The resolver for OpenAPI 3.1 takes five times as long as that for 3.0 to open an operation, which is
 * seconds. The schemas are still shown as 3.1.
 * @param {{fn: {resolveSubtree: (described: object, ...rest: unknown[]) => unknown}}} system
 */
function quickResolver({ fn: { resolveSubtree } }) {
  /** @type {typeof resolveSubtree} */
  const asIfOlder = (described, ...rest) => resolveSubtree({ ...described, openapi: "3.0.3" }, ...rest);
  return { fn: { resolveSubtree: asIfOlder } };
}

/**
 * That resolver drops what stands beside a `$ref`, such as a field's description, but keeps it beside an `allOf`.
 * @param {string} _
 * @param {unknown} value
 */
function keepingSiblings(_, value) {
  if (typeof value !== "object" || value === null || !("$ref" in value)) return value;
  const { $ref, ...siblings } = value;
  return Object.keys(siblings).length ? { allOf: [{ $ref }], ...siblings } : value;
}

const described = JSON.parse(await (await fetch("openapi.json")).text(), keepingSiblings);
// The document names no server, which would mean the host's root and lose a proxy's sub-path.
const servers = [{ url: new URL(".", document.baseURI).href.replace(/\/$/, "") }];

showReference({
  dom_id: "#reference",
  spec: { ...described, servers },
  plugins: [quickResolver],
  deepLinking: true,
  tryItOutEnabled: true,
  showExtensions: true,
  defaultModelsExpandDepth: 0,
  // Colouring a reply's example makes over ten thousand elements.
  syntaxHighlight: false,
  validatorUrl: null,
});

export {};
