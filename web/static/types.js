// What the server sends: src/views/game.rs and src/live/snapshot.rs.

/** @typedef {"black" | "white"} Color */

/**
 * @typedef {object} Frame
 * @property {string} move A point such as "h8", or "pass".
 * @property {Color} color
 * @property {string[]} [flips]
 * @property {string} detail
 */

/**
 * @typedef {object} Game
 * @property {number} id
 * @property {number} number
 * @property {[string, string]} names
 * @property {[string, Color][]} start
 * @property {number} opening
 * @property {boolean} is_finished
 * @property {string} status
 * @property {string[]} winning_line
 * @property {Frame[]} frames
 */

/** @typedef {Game & {from: number}} GameUpdate Its frames replace those from number `from` on. */

/**
 * @typedef {object} TournamentUpdate
 * @property {boolean} is_finished
 * @property {number | null} featured The id of the game to show.
 * @property {Record<string, string>} parts HTML, rendered and escaped by the server.
 */

export {};
