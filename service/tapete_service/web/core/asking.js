// Questions for the server that are asked again whenever they, or the table, change.
import { TapeteError } from "../client/index.js";
import { useEffect, useRef, useState } from "./html.js";
import { state } from "./store.js";

/**
 * The last answer stays until the next has come, so that a form does not jump while it is filled in.
 * @template Reply
 * @param {unknown} question As JSON. If it is falsy, nothing is asked.
 * @param {() => Promise<any>} fetch
 * @param {number} [typingMs] How long a changed question must stand before it is asked.
 * @returns {{ reply?: Reply, problem?: TapeteError, isStale: boolean }}
 */
export function useLatestAnswer(question, fetch, typingMs = 0) {
  const [answer, setAnswer] = useState(null);
  const hasAsked = useRef(false);
  const asked = JSON.stringify([question, state.prefs.language]);
  useEffect(() => {
    if (!question) return;
    let wanted = true;
    const askNow = () =>
      fetch().then(
        (reply) => wanted && setAnswer({ asked, reply }),
        (problem) => {
          if (!(problem instanceof TapeteError)) throw problem;
          if (wanted) setAnswer({ asked, problem });
        },
      );
    const timer = typingMs && hasAsked.current ? setTimeout(askNow, typingMs) : void askNow();
    hasAsked.current = true;
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [asked]);
  return { reply: answer?.reply, problem: answer?.problem, isStale: answer?.asked !== asked };
}

/**
 * Empty until the answer to this very question has come.
 * @template Reply
 * @param {unknown} question
 * @param {() => Promise<any>} fetch
 * @returns {{ reply?: Reply, problem?: TapeteError }}
 */
export function useAnswer(question, fetch) {
  /** @type {ReturnType<typeof useLatestAnswer<Reply>>} */
  const { isStale, ...answer } = useLatestAnswer(question, fetch);
  return isStale ? {} : answer;
}

/**
 * The same, for an answer that holds only until the table changes.
 * @template Reply
 * @param {unknown} question
 * @param {() => Promise<any>} fetch
 * @returns {{ reply?: Reply, problem?: TapeteError }}
 */
export const usePresentAnswer = (question, fetch) => useAnswer(question && [question, state.table.seq], fetch);
