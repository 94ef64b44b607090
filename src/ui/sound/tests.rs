//! What would be played, sample by sample.

use std::f32::consts::TAU;

use super::bank::{self, Bank};
use super::mixer::Mixer;
use super::*;

const RATE: u32 = 48_000;

#[rustfmt::skip]
const EVERY_CUE: [Cue; 26] = {
    use Cue::*;
    [
        MenuMove, MenuSelect, MenuBack, Move, Turn, Hold, Pick, Refuse, Lock, HardDrop, Spin,
        Clear(1), Clear(u32::MAX), Combo(1), Combo(u32::MAX), AllClear, LevelUp, Countdown, Go,
        GameOver, Won, NewBest, DailyCheck, Attack, Threat, Garbage,
    ]
};

fn mixer_playing(cues: &[Cue], volume: u8) -> Mixer {
    let bank = Bank::read(bank::INSTRUMENTS, bank::CUES).unwrap();
    let mut mixer = Mixer::default();
    mixer.set_volume(volume);
    cues.iter().for_each(|&cue| mixer.start(cue, bank.tones(cue)));
    mixer
}

fn drain(mut mixer: Mixer, rate: u32, chunk: usize) -> Vec<f32> {
    let (mut all, mut chunk) = (Vec::new(), vec![0.0; chunk]);
    while !mixer.is_silent() {
        mixer.render(&mut chunk, rate);
        all.extend(&chunk);
    }
    while all.pop_if(|sample| *sample == 0.0).is_some() {}
    all
}

/// The samples of `cues`, started together at full volume.
pub(crate) fn heard(cues: &[Cue]) -> Vec<f32> {
    drain(mixer_playing(cues, 100), RATE, 480)
}

pub(crate) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum()
}

/// The strongest pitch from C3 to C8, in semitones above C3, by a plain Fourier sum.
fn pitch(samples: &[f32], rate: u32) -> usize {
    let strength = |semitones: usize| {
        let step = TAU * 130.813 * (semitones as f32 / 12.0).exp2() / rate as f32;
        let (mut sine, mut cosine) = (0.0, 0.0_f32);
        for (index, sample) in samples.iter().enumerate() {
            let (s, c) = (step * index as f32).sin_cos();
            (sine, cosine) = (sine + sample * s, cosine + sample * c);
        }
        (cosine.hypot(sine) * 1000.0) as u64
    };
    (0..=60).max_by_key(|&semitones| strength(semitones)).unwrap()
}

#[test]
fn every_cue_is_audible_short_and_its_own() {
    let sounds = EVERY_CUE.map(|cue| heard(&[cue]));
    for (cue, sound) in EVERY_CUE.iter().zip(&sounds) {
        assert!((0.05..0.75).contains(&peak(sound)), "{cue:?} peaks at {}", peak(sound));
        assert!(sound.len() < RATE as usize * 5 / 2, "{cue:?} goes on too long");
        assert_eq!(sounds.iter().filter(|other| *other == sound).count(), 1, "{cue:?}");
    }
}

#[test]
fn no_cue_clicks_or_hisses() {
    for cue in EVERY_CUE {
        let sound = heard(&[cue]);
        let ends = peak(&sound[..2]).max(peak(&sound[sound.len() - 2..]));
        assert!(ends < 0.002, "{cue:?} starts or ends at {ends}");
        // For a sine, this ratio gives its frequency; for a mix, a mean that favours the treble.
        let slopes: Vec<f32> = sound.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let brightness = (energy(&slopes) / energy(&sound)).sqrt() * RATE as f32 / TAU;
        assert!(brightness < 2500.0, "{cue:?} centres on {brightness} Hz");
    }
}

#[test]
fn a_combo_climbs_the_pentatonic_scale_and_stays_at_the_top() {
    let steps = [0, 1, 2, 3, 4, 5, 6, 11, 500];
    let pitches = steps.map(|step| pitch(&heard(&[Cue::Combo(step)]), RATE));
    assert_eq!(pitches, [24, 24, 26, 28, 31, 33, 36, 48, 48]);
}

#[test]
fn a_bigger_clear_is_a_fuller_sound() {
    let energies = [1, 2, 3, 4].map(|groups| energy(&heard(&[Cue::Clear(groups)])));
    assert!(energies.is_sorted_by(|a, b| a < b), "{energies:?}");
}

#[test]
fn the_device_decides_neither_pitch_nor_length() {
    let usual = heard(&[Cue::Countdown]);
    assert_eq!(drain(mixer_playing(&[Cue::Countdown], 100), RATE, 37), usual);
    let slow = drain(mixer_playing(&[Cue::Countdown], 100), RATE / 3, 480);
    assert_eq!(pitch(&slow, RATE / 3), pitch(&usual, RATE));
    assert!((slow.len() * 3).abs_diff(usual.len()) < 6);
}

#[test]
fn repeats_in_one_moment_sound_once_and_later_ones_sound_again() {
    assert_eq!(heard(&[Cue::Move; 9]), heard(&[Cue::Move]));

    let mut mixer = mixer_playing(&[Cue::Lock], 100);
    mixer.render(&mut [0.0; 1600], RATE);
    mixer.start(Cue::Lock, Bank::read(bank::INSTRUMENTS, bank::CUES).unwrap().tones(Cue::Lock));
    assert_eq!(drain(mixer, RATE, 480).len(), heard(&[Cue::Lock]).len());
}

#[test]
fn everything_at_once_stays_in_range() {
    let cues: Vec<Cue> = (1..100).map(Cue::Clear).collect();
    assert!((0.9..=1.0).contains(&peak(&heard(&cues))));
}

#[test]
fn half_volume_is_a_quarter_of_the_amplitude_and_mute_fades_what_is_ringing() {
    let half = drain(mixer_playing(&[Cue::Go], 50), RATE, 480);
    assert!((peak(&half) * 4.0 - peak(&heard(&[Cue::Go]))).abs() < 1e-4);

    let mut mixer = mixer_playing(&[Cue::Go], 100);
    mixer.render(&mut [0.0; 2400], RATE);
    mixer.set_volume(0);
    let rest = drain(mixer, RATE, 480);
    assert!(peak(&rest[..100]) > 0.05 && peak(&rest[2400..]) < 1e-4);
}

#[test]
fn faults_in_the_data_are_named() {
    let fault = |cues| Bank::read(bank::INSTRUMENTS, cues).unwrap_err();
    assert_eq!(
        fault(r#"{"go": (notes: [(0, "tuba", "C4", 9, 0.1)])}"#),
        r#"cues.ron: in "go": there is no instrument "tuba""#
    );
    assert!(
        fault(r#"{"go": (notes: [(0, "bell", "H4", 9, 0.1)])}"#).contains(r#""H4" is not a pitch"#)
    );
    assert!(fault("{\n\"go\": (nots: [])}").starts_with("cues.ron:2:"));
    assert_eq!(["A4", "A5", "A", "4"].map(bank::hertz), [Some(440.0), Some(880.0), None, None]);
}
