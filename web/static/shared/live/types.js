// What the server sends on a page's socket, and on a tournament's.

/**
 * What has changed on a page. A socket's first message has all of it.
 * @typedef {object} PageUpdate
 * @property {string} [user] The name of whom the server takes the page for.
 * @property {Record<string, string>} [parts]
 */

/** @typedef {{key: string, sentence: string}} Refusal */

/** @typedef {{answers: number, time: number, refusal: Refusal | null}} CommandAnswer To the command with that id. */

/**
 * @typedef {object} TournamentUpdate
 * @property {boolean} is_finished
 * @property {number} round
 * @property {number[]} in_play The ids of games to show, and of those that finished last.
 * @property {number[]} latest
 * @property {Record<string, string>} parts Those that changed, as HTML that the server rendered and escaped.
 */

export {};
