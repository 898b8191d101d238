// A game as the server sends it.

/** @typedef {"black" | "white"} Color */

/**
 * @typedef {object} Frame
 * @property {string} move A point such as "h8", or "pass".
 * @property {Color} color
 * @property {string[]} [flips]
 * @property {string} [detail]
 * @property {string} [log]
 * @property {string} [comment]
 * @property {{sentence: string, gravity: string | null, better: string | null}} [review]
 * @property {boolean} [is_own] The reader's, in a line that they are trying out.
 */

/**
 * @typedef {object} Game
 * @property {number} id
 * @property {number} number
 * @property {string} link
 * @property {[string, string]} names
 * @property {[string, Color][]} start
 * @property {number} opening
 * @property {boolean} is_finished
 * @property {boolean} is_played_out
 * @property {string} status
 * @property {string[]} winning_line
 * @property {Frame[]} frames
 */

/**
 * Its frames replace those from number `from` on.
 * @template T
 * @typedef {T & {from: number}} FrameUpdate
 */

/**
 * @typedef {object} LegalMoves
 * @property {Color | null} to_move
 * @property {Record<string, string[]> | null} legal
 * @property {string[]} forbidden
 */

export {};
