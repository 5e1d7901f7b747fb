// Merge patches that hold only what a form changed, so that saving it undoes nothing that happened while it was open.

/** @typedef {Record<string, any>} Values */

/** @type {(value: unknown) => value is Values} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: unknown) => boolean} */
const isBlank = (value) => value == null || value === "";

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(pruned(a) ?? null) === JSON.stringify(pruned(b) ?? null);

/** @type {(values: Values | undefined, key: string) => any} */
const at = (values, key) => (values && Object.hasOwn(values, key) ? values[key] : undefined);

/**
 * Without what was left blank, at any depth, so that the server's defaults apply.
 * @param {any} value
 * @returns {any}
 */
export function pruned(value) {
  if (Array.isArray(value)) return value.map(pruned);
  if (!isObject(value)) return isBlank(value) ? undefined : value;
  const kept = Object.entries(value).filter(([, one]) => !isBlank(one));
  return Object.fromEntries(kept.map(([key, one]) => [key, pruned(one)]));
}

/** @type {(things: Values[]) => Values} */
const byId = (things) => Object.fromEntries(things.map((thing) => [thing.id, thing]));

/** What has left the list meanwhile is not there to change. @type {(before: Values[], after: Values[], now: Values[]) => Values} */
function patchById(before, after, now) {
  const [was, is] = [byId(before), byId(now)];
  const changes = Object.entries(patchBetween(was, byId(after), is));
  return Object.fromEntries(changes.filter(([id]) => at(is, id) || !at(was, id)));
}

/** The form's list, with what came and went meanwhile. @type {(before: unknown[], after: unknown[], now: unknown[]) => unknown[]} */
function mergedList(before, after, now) {
  /** @type {(list: unknown[], item: unknown) => boolean} */
  const has = (list, item) => list.some((one) => same(one, item));
  const stillThere = after.filter((item) => has(now, item) || !has(before, item));
  return pruned([...stillThere, ...now.filter((item) => !has(before, item) && !has(after, item))]);
}

/** @type {(before: any, after: any, now: any) => unknown} */
function changeOf(before, after, now) {
  if (isObject(before) && isObject(after)) return patchBetween(before, after, now);
  if (!Array.isArray(after)) return pruned(after) ?? null;
  const [was, is] = [before ?? [], now ?? []];
  if (is.length > 0 && is.every((/** @type {any} */ one) => one?.id)) return patchById(was, after, is);
  return mergedList(was, after, is);
}

/**
 * @param {Values} before As the form opened.
 * @param {Values} after As it was saved.
 * @param {Values} [now] As the table has it by then.
 * @returns {Values}
 */
export function patchBetween(before, after, now = before) {
  const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  const changed = keys.filter((key) => !same(at(before, key), at(after, key)));
  return Object.fromEntries(changed.map((key) => [key, changeOf(at(before, key), at(after, key), at(now, key))]));
}
