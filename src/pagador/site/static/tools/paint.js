/** A whole chart takes a slow phone longer to draw than a tap may wait. */

/**
 * Draw something once the tap's own answer is on the screen.
 * @param {() => void} draw
 */
export function afterPaint(draw) {
  requestAnimationFrame(() => setTimeout(draw));
}
