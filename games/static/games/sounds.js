// A few quiet sounds, made here from tones. They are off until someone turns them on.

const VOLUME = 0.06;
// Each note has its pitch in hertz, and its start and its length in seconds.
const SOUNDS = {
  dice: [[190, 0, 0.04], [240, 0.07, 0.04], [170, 0.16, 0.04], [220, 0.27, 0.05]],
  card: [[330, 0, 0.06]],
  prize: [[659, 0, 0.15], [988, 0.1, 0.3]],
  fanfare: [[392, 0, 0.12], [392, 0.13, 0.1], [587, 0.26, 0.4]],
  win: [[523, 0, 0.2], [659, 0.14, 0.2], [784, 0.28, 0.2], [1047, 0.42, 0.6]],
};

let audio;
const isOn = () => localStorage.sounds === "on";

function play(name) {
  // A browser stays silent until the page has been touched, and would then play them all at once.
  if (!isOn() || !SOUNDS[name] || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [frequency, start, length] of SOUNDS[name]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

function showSwitch() {
  const button = document.getElementById("sounds");
  button?.removeAttribute("hidden");
  button?.setAttribute("aria-pressed", isOn());
}

document.addEventListener("sound", ({ detail }) => play(detail));
document.addEventListener("updated", showSwitch);
document.addEventListener("click", ({ target }) => {
  if (target.id !== "sounds") return;
  localStorage.sounds = isOn() ? "off" : "on";
  showSwitch();
  play("prize");
});
showSwitch();
