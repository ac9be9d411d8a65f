/** The reader's stored mistakes that this build of the site can still ask. */

import { text } from "../js/page.js";
import { pendingItems } from "../js/progress.js";

/** @typedef {{province: string, due: number, moment?: string, lesson?: string}} Mistake */

/** @type {Map<string, string>} each moment's lesson, by its address */
const lessonOf = new Map(
  Object.entries(text.moments.lessons).flatMap(([address, ids]) =>
    ids.map((/** @type {string} */ id) => [id, address]),
  ),
);

/**
 * @param {string} province
 * @param {string} moment
 */
export const momentKey = (province, moment) => `moment:${province}:${moment}`;

/**
 * Missed moments, and missed cells of the chart, the soonest due first. Whatever a later build
 * has dropped stays in storage, in case it comes back.
 * @returns {Mistake[]}
 */
export function mistakes() {
  return pendingItems().flatMap(({ id, due }) => {
    const [kind, province = "", moment = ""] = id.split(":");
    if (!text.provinces.includes(province)) return [];
    if (kind === "cell") return [{ province, due }];
    const lesson = lessonOf.get(moment);
    const arises = !text.moments.absent.includes(`${province}:${moment}`);
    return kind === "moment" && lesson && arises ? [{ province, due, moment, lesson }] : [];
  });
}

/** @param {Mistake} mistake */
export const isDue = (mistake) => mistake.due <= Date.now();

/** @param {string} province */
export const dueIn = (province) => mistakes().filter((it) => it.province === province && isDue(it));
