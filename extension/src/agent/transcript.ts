// The messages of a task. Whatever comes from outside enters them here, inside a fence.

import { type Material, type Message, fenced } from "../model/prompt.js";

/** What came of a step. */
export interface Outcome {
  /** Our own words, or the user's. Never a page's. */
  note: string;
  material?: Material;
  /** A `data:` address. It is sent in the next turn only. */
  image?: string;
}

interface Entry {
  /** The model's move, which the first entry lacks. */
  said: string | undefined;
  outcome: Outcome;
}

const LEFT_OUT = "(The text of this result is left out, to save room. Read it again if you need it.)";

export class Transcript {
  /** The system prompt, and the conversation before this task. */
  lead: Message[] = [];
  private readonly entries: Entry[] = [];

  /** `maxChars` is for all the material together. The oldest is left out first. */
  constructor(private readonly maxChars: number) {}

  add(said: string | undefined, outcome: Outcome): void {
    this.entries.push({ said, outcome });
  }

  /** Whether the model would still see this material, after `more` characters of other material. */
  keeps(material: Material, more: number): boolean {
    const place = this.entries.findIndex(({ outcome }) => outcome.material === material);
    return place >= 0 && this.charsFrom(place) + more <= this.maxChars;
  }

  /** Tells the model why it gets no image after all. */
  withdrawImage(reason: string): void {
    const outcome = this.entries.at(-1)?.outcome;
    if (outcome) Object.assign(outcome, { image: undefined, note: `${outcome.note} ${reason}` });
  }

  messages(): Message[] {
    const told = this.entries.flatMap(({ said, outcome: { note, material, image } }, place): Message[] => {
      const isLast = place === this.entries.length - 1;
      const fits = isLast || this.charsFrom(place) <= this.maxChars;
      const content = !material ? note : fits ? fenced(material, note) : `${LEFT_OUT}\n\n${note}`;
      const result: Message = { role: "user", content, ...(isLast && image && { image }) };
      return said === undefined ? [result] : [{ role: "assistant", content: said }, result];
    });
    return [...this.lead, ...told];
  }

  private charsFrom(place: number): number {
    return this.entries.slice(place).reduce((sum, { outcome }) => sum + (outcome.material?.text.length ?? 0), 0);
  }
}
