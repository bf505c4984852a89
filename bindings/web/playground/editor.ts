// The script in CodeMirror, with its problems by line.
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { Diagnostic } from 'brisance';

const TOKENS = Object.entries({
  comment: /^;.*/,
  heading: /^\[[^\]]*\]/,
  propertyName: /^\w+(?=\s*=)/,
  number: /^-?\d+(\.\d+)?(?!\w)/,
  string: /^\w+(\.[a-z]+)?/,
});

const ini = StreamLanguage.define({
  languageData: { commentTokens: { line: ';' } },
  token(stream) {
    const found = TOKENS.find(([, pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[0] ?? null;
  },
});

export class Editor {
  readonly #view: EditorView;
  #isSetting = false;

  constructor(parent: HTMLElement, readonly list: HTMLElement, onEdit: () => void) {
    const extensions = [
      lineNumbers(), history(), highlightActiveLine(), keymap.of([...defaultKeymap, ...historyKeymap]),
      ini, syntaxHighlighting(classHighlighter), EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ 'aria-label': 'The script of the death' }),
      EditorView.updateListener.of(update => {
        if (update.docChanged && !this.#isSetting) onEdit();
      }),
    ];
    this.#view = new EditorView({ parent, extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(insert: string) {
    this.#isSetting = true;
    this.#view.dispatch({ changes: { from: 0, to: this.text.length, insert } });
    this.#view.scrollDOM.scrollTo(0, 0);
    this.#isSetting = false;
  }

  /** Those of a file other than `path` are shown on the first line, under that file's name. */
  show(problems: readonly Diagnostic[], path: string): void {
    const { state } = this.#view;
    const marks = problems.map(({ severity, file, line, text }) => {
      const { from, to } = state.doc.line(file === path ? Math.min(Math.max(line, 1), state.doc.lines) : 1);
      const place = file === path ? (line ? `Line ${line}` : 'Script') : `${file || 'Script'}${line ? `:${line}` : ''}`;
      return { from, to, severity, message: text, place };
    });
    this.#view.dispatch(setDiagnostics(state, marks));
    this.list.replaceChildren(...marks.map(({ from, severity, message, place }) => {
      const button = Object.assign(document.createElement('button'), { className: severity });
      button.append(Object.assign(document.createElement('b'), { textContent: place }), ` ${message}`);
      button.onclick = () => {
        this.#view.dispatch({ selection: { anchor: Math.min(from, this.text.length) }, scrollIntoView: true });
        this.#view.focus();
      };
      return button;
    }));
  }
}
