// Questions for the server that are asked again whenever they, or the table, change.
import { TapeteError } from "../client/index.js";
import { useEffect, useState } from "../core/html.js";
import { state } from "../core/store.js";

/**
 * Empty until the answer to this very question has come.
 * @template Reply
 * @param {unknown} question As JSON. If it is falsy, nothing is asked.
 * @param {() => Promise<any>} fetch
 * @returns {{ reply?: Reply, problem?: TapeteError }}
 */
export function useAnswer(question, fetch) {
  const [answer, setAnswer] = useState(null);
  const asked = JSON.stringify([question, state.prefs.language]);
  useEffect(() => {
    if (!question) return;
    let wanted = true;
    fetch().then(
      (reply) => wanted && setAnswer({ asked, reply }),
      (problem) => {
        if (!(problem instanceof TapeteError)) throw problem;
        if (wanted) setAnswer({ asked, problem });
      },
    );
    return () => {
      wanted = false;
    };
  }, [asked]);
  return answer?.asked === asked ? answer : {};
}

/**
 * The same, for an answer that holds only until the table changes.
 * @template Reply
 * @param {unknown} question
 * @param {() => Promise<any>} fetch
 * @returns {{ reply?: Reply, problem?: TapeteError }}
 */
export const usePresentAnswer = (question, fetch) => useAnswer(question && [question, state.table.seq], fetch);
