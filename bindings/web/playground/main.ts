// Joins the page's controls to the take.
import { Assets, BrisanceError, stockUrl, World } from 'brisance';
import type { Diagnostic } from 'brisance';
import { saveClip, saveFiles } from './downloads.js';
import { Editor } from './editor.js';
import { pictureShip, restyled, stockShip } from './ships.js';
import type { ShipFiles, Style } from './ships.js';
import { SHOT, Take } from './take.js';
import { View } from './view.js';

const TYPING_MS = 350;
const LONGEST_STEP_MS = 100;
const STILL_MS = 450; // after the breakup: the moment to show one who wants no motion

const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const input = (id: string): HTMLInputElement => element(id) as HTMLInputElement;
const radios = (name: string): HTMLInputElement[] => [...document.getElementsByName(name)] as HTMLInputElement[];
const canvas = element('view') as HTMLCanvasElement;
const calm = matchMedia('(prefers-reduced-motion: reduce)');

function say(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text; // or a screen reader would repeat it
}

function complain(error: unknown): void {
  say('message', error instanceof Error ? error.message : String(error));
  element('notice').hidden = false;
}

async function start(gl: WebGL2RenderingContext): Promise<void> {
  const warnings: Diagnostic[] = [];
  const assets = await Assets.create({ onWarning: warning => warnings.push(warning) });
  const [shot, impact] = await Promise.all([assets.loadEffect({ text: SHOT, name: 'shot' }), assets.loadEffect('impact')]);
  const [world, view] = [new World(assets), new View(assets, gl, canvas)];
  let ship: ShipFiles, take: Take | undefined;
  let ownShip: ShipFiles | undefined, hullWarnings: Diagnostic[] = [];
  let isPlaying = false, isRecording = false;
  let frameRequest = 0, lastFrameMs: number | undefined, typing = 0;

  // ---- Drawing

  function showTime({ isUnderFire, hitsLeft, timeMs, detonationMs, startMs, endMs }: Take): void {
    const [scrubber, sinceMs] = [input('time'), isUnderFire ? 0 : timeMs - detonationMs];
    if (!isUnderFire) Object.assign(scrubber, { min: startMs - detonationMs, max: endMs - detonationMs });
    Object.assign(scrubber, { value: isUnderFire ? scrubber.min : sinceMs, ariaValueText: `${(sinceMs / 1000).toFixed(2)} seconds` });
    for (const end of ['min', 'max', 'value'] as const) element('track').style.setProperty(`--${end}`, scrubber[end]);
    say('clock', `${(sinceMs / 1000).toFixed(2)} s`);
    say('hint', isUnderFire ? `${hitsLeft} more ${hitsLeft === 1 ? 'hit' : 'hits'} will do it` : 'Click or tap the ship to shoot it');
    Object.assign(element('play'), { ariaLabel: isPlaying ? 'Pause' : 'Play' }).classList.toggle('playing', isPlaying);
  }

  function frame(nowMs: number): void {
    frameRequest = 0;
    if (!take || isRecording) return;
    if (isPlaying) {
      const nextMs = take.timeMs + Math.min(nowMs - (lastFrameMs ?? nowMs), LONGEST_STEP_MS);
      isPlaying = nextMs <= take.endMs || !calm.matches;
      take.seek(nextMs <= take.endMs ? nextMs : isPlaying ? take.startMs : take.endMs);
    }
    lastFrameMs = isPlaying ? nowMs : undefined;
    view.fit();
    view.draw(take);
    showTime(take);
    document.body.dataset.state = 'ready';
    if (isPlaying) redraw();
  }

  function redraw(): void {
    frameRequest ||= requestAnimationFrame(frame);
  }

  /** What a control does to the take. */
  const act = <E>(change: (shown: Take, event: E) => void) => (event: E): void => {
    if (take && !isRecording) change(take, event);
    redraw();
  };

  // ---- Loading

  const seed = (): number => Math.min(Math.abs(Math.trunc(input('seed').valueAsNumber)) || 0, Number(input('seed').max));
  const style = (): Style => radios('style').find(radio => radio.checked)?.value as Style;

  function replay(shown: Take): void {
    shown.detonate();
    isPlaying = !calm.matches;
    shown.seek(isPlaying ? shown.startMs : Math.min(shown.detonationMs + shown.info.breakupMs + STILL_MS, shown.endMs));
  }

  // One job at a time, in the order that they were asked for. While the script is broken, the last good take plays on.
  let jobs = Promise.resolve(), waiting = 0;
  function inTurn(job: () => Promise<void>): void {
    element('stage').ariaBusy = String(++waiting > 0);
    jobs = jobs.then(job).catch(complain).finally(() => {
      element('stage').ariaBusy = String(--waiting > 0);
      if (!take) document.body.dataset.state = 'failed';
      redraw();
    });
  }

  async function rebuild(keeps: 'nothing' | 'shots' | 'moment'): Promise<void> {
    const path = `${ship.folder}/${ship.path}`;
    try {
      warnings.length = 0;
      const [earlier, hull] = [take, await assets.loadHull({ path, text: editor.text })];
      take = new Take(world, { hull, angle: ship.angle, seed: seed(), shot, impact }, keeps === 'nothing' ? undefined : earlier);
      if (earlier?.cast.hull !== hull) { // the same text gives the same hull, and no second warning
        earlier?.cast.hull.unload();
        hullWarnings = [...warnings];
      }
      editor.show(hullWarnings, path);
      if (keeps !== 'moment') replay(take);
      element('marks').replaceChildren(...take.marks.map(timeMs => {
        const mark = document.createElement('i');
        mark.style.setProperty('--at', String(timeMs));
        return mark;
      }));
    } catch (error) {
      if (!(error instanceof BrisanceError) || !take) throw error;
      editor.show(error.diagnostics, path);
    }
  }

  function choose(coming: () => Promise<ShipFiles> | ShipFiles, keepsStyle: boolean): void {
    inTurn(async () => {
      ship = await coming();
      element('notice').hidden = true;
      for (const [path, bytes] of Object.entries(ship.pictures)) assets.setFile(`${ship.folder}/${path}`, bytes);
      for (const radio of keepsStyle ? [] : radios('style')) radio.checked = radio.value === ship.style;
      editor.text = restyled(ship.script, ship, style());
      say('title', ship.title);
      say('path', ship.path);
      await rebuild('nothing');
    });
  }

  function chooseShip({ value, title, dataset }: HTMLInputElement): void {
    choose(() => (ownShip && !value ? ownShip : stockShip(value, title, dataset.style as Style)), !value);
  }

  function choosePicture(file: File | undefined): void {
    if (!file) return;
    choose(async () => {
      const last = ownShip;
      ownShip = await pictureShip(file);
      if (last) assets.setFile(`${last.folder}/ship.png`);
      const thumbnail = element('thumbnail') as HTMLImageElement;
      URL.revokeObjectURL(thumbnail.src);
      thumbnail.src = URL.createObjectURL(new Blob(Object.values(ownShip.pictures) as BlobPart[]));
      input('own').checked = true;
      element('own-ship').hidden = false;
      return ownShip;
    }, true);
  }

  // ---- Controls

  const editor = new Editor(element('editor'), element('problems'), () => {
    clearTimeout(typing);
    typing = setTimeout(inTurn, TYPING_MS, () => rebuild('moment'));
  });

  for (const radio of radios('ship')) radio.onchange = () => { chooseShip(radio); };
  element('styles').onchange = () => {
    inTurn(() => {
      editor.text = restyled(editor.text, ship, style());
      return rebuild('shots');
    });
  };
  input('seed').onchange = () => {
    input('seed').valueAsNumber = seed();
    inTurn(() => rebuild('shots'));
  };
  element('shuffle').onclick = () => {
    input('seed').valueAsNumber = (seed() + 1 + Math.floor(Math.random() * 998)) % 1000;
    inTurn(() => rebuild('shots'));
  };
  input('picture').onchange = () => {
    choosePicture(input('picture').files?.[0]);
    input('picture').value = '';
  };
  document.ondragover = event => document.body.classList.toggle('dropping', event.dataTransfer?.types.includes('Files')) ? false : undefined;
  document.ondragleave = event => event.relatedTarget ?? document.body.classList.toggle('dropping', false);
  document.addEventListener('drop', event => {
    document.body.classList.remove('dropping');
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault(); // which also keeps it out of the editor
    choosePicture(event.dataTransfer.files[0]);
  }, { capture: true });

  canvas.onclick = act((shown, event) => { isPlaying = true; shown.shoot(view.pointOf(event, shown)); });
  element('shoot').onclick = act(shown => { isPlaying = true; shown.shoot(); });
  element('detonate').onclick = act(shown => {
    isPlaying = true;
    if (shown.isUnderFire) shown.detonate();
    else shown.seek(shown.startMs);
  });
  element('play').onclick = act(shown => {
    isPlaying = !isPlaying;
    if (isPlaying && shown.timeMs >= shown.endMs) shown.seek(shown.startMs);
  });
  input('time').oninput = act(shown => {
    isPlaying = false;
    shown.detonate();
    shown.seek(Math.max(0, shown.detonationMs + input('time').valueAsNumber));
  });

  const dim = (): void => { view.renderer.configure({ reducedFlash: input('dim').checked }); redraw(); };
  input('dim').onchange = dim;
  input('dim').checked = calm.matches;
  dim();
  new ResizeObserver(redraw).observe(canvas);
  canvas.addEventListener('webglcontextrestored', redraw);

  element('files').onclick = () => { saveFiles(ship, editor.text); };
  element('clip').onclick = () => {
    if (isRecording) isRecording = false;
    else inTurn(record);
  };

  async function record(): Promise<void> {
    if (!take) return;
    const shown = take, momentMs = shown.timeMs;
    shown.detonate();
    isRecording = true;
    try {
      await saveClip(ship, shown, view, share => {
        say('clip-label', `Stop, ${Math.round(100 * share)}%`);
        showTime(shown);
        return isRecording;
      });
    } finally {
      isRecording = false;
      say('clip-label', 'Clip');
      shown.seek(momentMs);
    }
  }

  const [first] = radios('ship') as [HTMLInputElement];
  chooseShip(Object.assign(first, { checked: true }));
  await jobs;
  for (const part of take ? document.querySelectorAll('[inert]') : []) part.removeAttribute('inert');
}

for (const image of document.querySelectorAll<HTMLImageElement>('img[data-stock]')) image.src = String(stockUrl(`hulls/${image.dataset.stock ?? ''}.png`));
element('dismiss').onclick = () => (element('notice').hidden = true);

const context = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
(context ? start(context) : Promise.reject(new Error('This page draws with WebGL 2, which this browser lacks or has turned off.'))).catch((error: unknown) => {
  document.body.dataset.state = 'failed';
  complain(error);
});
