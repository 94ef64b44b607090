//! Fits placement weights to a variant by self-play.
//!
//! A good bot dies too rarely to learn from deaths. Instead each board's risk is fitted to the risk
//! of the board that the next tray leads to, so that what is known of nearly dead boards spreads
//! back to safe ones. [`Population`] supplies far more danger than honest play would.

use super::beam::{Effort, Guide};
use super::boards::scale;
use super::features::{Features, OUTLINE};
use super::network::{Learner, Network};
use super::planner::{Planner, QUICK};
use super::population::{Population, Trial};
use super::weights::{self, Expert, MAX_GUIDE, Size, Weights};
use crate::bot::cpu::fastest;
use crate::bot::optimiser::Optimiser;
use crate::bot::reals::exp;
use crate::bot::tuning::Job;
use crate::game::random::Stream;
use crate::variant::Variant;

/// Rounds of play and learning at the usual effort, and the trays played in each.
const ROUNDS: usize = 100;
const TRAYS_A_ROUND: usize = 5_000;
const POPULATION: usize = 1_000;
/// How many of the latest trays are learnt from.
const MEMORY: usize = 300_000;
const BATCH: usize = 128;
const LEARNING_RATE: f32 = 0.003;

/// The risk of a tray that cannot be placed, where an ordinary board's is 0.
const DEATH: f32 = 10.0;
/// How much of the next board's risk counts toward this one's.
const DISCOUNT: f32 = 0.95;
/// A little risk for each block, which orders boards that are too safe to tell apart otherwise.
const RISK_A_BLOCK: f32 = 0.005;
/// The largest surprise, in risk, that one tray may teach.
const SURPRISE: f32 = 4.0;
/// The shares of trays that are searched again widely, and very widely.
const ALARM_SHARES: [f64; 2] = [0.15, 0.03];

/// A guess to start from: few blocks, few edges, few corners and slots.
const FIRST_GUIDE: [i32; OUTLINE] = [100, 0, 200, 0, 100, 0, 100, 0];
/// The weight of `edges` is held still, since only the weights' ratios matter.
const GUIDE_SPREADS: [f64; OUTLINE] = [40.0, 40.0, 0.0, 40.0, 40.0, 40.0, 40.0, 40.0];

/// A board, and the board after a tray unless that tray could not be placed.
struct Example {
    before: Features,
    after: Option<Features>,
    weight: f32,
}

struct Tuner {
    variant: Variant,
    planner: Planner,
    random: Stream,
    examples: Vec<Example>,
    played: usize,
}

/// The text of a weights file for `variant`.
pub(in crate::bot) fn tune(variant: &Variant, job: &mut Job<'_>) -> String {
    let guide = Guide { midway: FIRST_GUIDE, last: FIRST_GUIDE };
    let weights = Weights { guide, plain: Network::ZERO, expert: None };
    let mut tuner = Tuner {
        variant: variant.clone(),
        planner: Planner::new(variant, weights),
        random: Stream::new("practice", job.seed),
        examples: Vec::new(),
        played: 0,
    };
    let rounds = job.scaled(ROUNDS).div_ceil(scale(variant.board()));
    let usual = tuner.usual_boards();
    let mut population = tuner.population(POPULATION, Population::DANGEROUS);
    tuner.gather(&mut population);
    let boards: Vec<Features> = tuner.examples.iter().map(|example| example.before).collect();
    let mut learner = Learner::new(&boards, &mut tuner.random);

    for round in 0..rounds {
        // The guide is fitted to the network, and the network goes on to learn the guide's play.
        if round == rounds / 4 + 1 {
            job.progress("fitting the search's guide");
            tuner.fit_guide((rounds / 2).min(80));
        }
        tuner.gather(&mut population);
        tuner.learn(&mut learner, &usual, LEARNING_RATE * (1.02 - round as f32 / rounds as f32));
        if (round + 1) % rounds.div_ceil(20) == 0 {
            job.progress(&format!(
                "round {} of {rounds}: {} trays played",
                round + 1,
                tuner.played
            ));
        }
    }

    let network = learner.network();
    let expert = Expert { fitted: Size::of(variant), alarms: tuner.alarms(), network };
    weights::text(&job.comment(variant, "nothing"), tuner.planner.weights.guide, &expert)
}

impl Tuner {
    /// A population that has played long enough to have left the starting board behind.
    fn population(&mut self, size: usize, danger: f64) -> Population {
        let mut population =
            Population::new(&self.variant, size, danger, self.random.below(u64::MAX));
        for _ in 0..8 {
            population.play(&mut self.planner, &mut |_, _, _| {});
        }
        population
    }

    /// Boards of ordinary play, whose risk is 0 on average by definition.
    fn usual_boards(&mut self) -> Vec<Features> {
        let mut boards = Vec::new();
        self.population(256, Population::HONEST).play(
            &mut self.planner,
            &mut |planner, trial, _| {
                boards.push(planner.search.features(&trial.board));
            },
        );
        boards
    }

    /// Plays a round of trays, and remembers what came of each.
    fn gather(&mut self, population: &mut Population) {
        for _ in 0..TRAYS_A_ROUND / POPULATION {
            population.play(&mut self.planner, &mut |planner, trial, outcome| {
                let example = Example {
                    before: planner.search.features(&trial.board),
                    after: outcome.map(|(board, _)| planner.search.features(board)),
                    weight: trial.weight as f32,
                };
                match self.examples.get_mut(self.played % MEMORY) {
                    Some(oldest) => *oldest = example,
                    None => self.examples.push(example),
                }
                self.played += 1;
            });
        }
    }

    /// Fits `exp(risk)` to the mean of `exp(target)`, so that a rare bad tray counts for what it
    /// costs. Measuring targets from the `usual` boards keeps the whole scale from drifting.
    fn learn(&mut self, learner: &mut Learner, usual: &[Features], rate: f32) {
        for _ in 0..6 {
            let fixed = learner.network();
            let zero =
                usual.iter().map(|board| fixed.risk(board)).sum::<f32>() / usual.len() as f32;
            fastest(
                #[inline(always)]
                || {
                    for count in 1..=40 * BATCH {
                        let example = &self.examples[self.random.index(self.examples.len())];
                        let next = match &example.after {
                            Some(after) => (DISCOUNT * (fixed.risk(after) - zero)).min(DEATH),
                            None => DEATH,
                        };
                        let [blocks, ..] = example.before;
                        let target = next + RISK_A_BLOCK * blocks;
                        let slope =
                            |risk: f32| 1.0 - exp((target - risk).min(SURPRISE).into()) as f32;
                        learner.observe(&example.before, |risk| example.weight * slope(risk));
                        if count % BATCH == 0 {
                            learner.step(rate);
                        }
                    }
                },
            );
        }
        self.planner.weights.plain = learner.network();
    }

    /// Finds the guide under which a quick search ends on the boards that the network likes best.
    fn fit_guide(&mut self, generations: usize) {
        let as_guide = |numbers: &[f64]| {
            let weight = |i: usize| (numbers[i] as i32).clamp(-MAX_GUIDE, MAX_GUIDE);
            Guide {
                midway: std::array::from_fn(weight),
                last: std::array::from_fn(|i| weight(OUTLINE + i)),
            }
        };
        let start = [FIRST_GUIDE.map(f64::from); 2].concat();
        let seed = self.random.below(u64::MAX);
        let mut optimiser = Optimiser::new(&start, &[GUIDE_SPREADS; 2].concat(), 12, seed);
        let mut population = self.population(400, Population::DANGEROUS / 2.0);
        for _ in 0..generations {
            let mut trials: Vec<Trial> = Vec::new();
            population.play(&mut self.planner, &mut |_, trial, _| trials.push(trial.clone()));
            optimiser.generation(|numbers| {
                self.planner.weights.guide = as_guide(numbers);
                let risk = |trial: &Trial| {
                    let plan =
                        self.planner.attempt(trial.position(), Effort { judged: 4, ..QUICK });
                    f64::from(if trial.is_placed_by(&plan) { plan.risk.min(DEATH) } else { DEATH })
                };
                trials.iter().map(risk).sum()
            });
            self.planner.weights.guide = as_guide(optimiser.mean());
        }
    }

    /// The risks that [`ALARM_SHARES`] of the trays of honest play exceed.
    fn alarms(&mut self) -> [f32; 2] {
        let (mut population, mut risks) =
            (self.population(POPULATION, Population::HONEST), Vec::new());
        for _ in 0..4 {
            population.play(&mut self.planner, &mut |_, _, outcome| {
                risks.push(outcome.map_or(DEATH, |(_, risk)| risk));
            });
        }
        risks.sort_by(|a, b| b.total_cmp(a));
        ALARM_SHARES.map(|share| risks[(share * risks.len() as f64) as usize])
    }
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;
    use crate::variant::Library;

    /// If this fails, the shipped files no longer come from their commands. Run those again, and pin
    /// the new digest.
    #[test]
    fn a_seed_gives_the_same_file_on_every_platform_whatever_weights_the_variant_has() {
        let tiny = r###"(extends: "sudoku", board: (width: 4, height: 3), clears: [Rows, Columns],
            shapes: [(name: "L", art: ["#.", "##"])], supply: (tray: 2), bot: BOT)"###;
        for bot in ["None", "\"sudoku\""] {
            let variant = Variant::from_text(&tiny.replace("BOT", bot)).unwrap();
            let text = tune(&variant, &mut Job { seed: 5, effort: 2, listener: &mut |_| {} });
            let body = &text[text.find("Weights(").unwrap()..];
            assert_eq!(Sha256::digest(body)[..4], [0x5b, 0x98, 0x25, 0x95], "with `bot: {bot}`");
        }
    }

    #[test]
    fn each_shipped_file_is_as_its_command_writes_it() {
        for (name, effort, file) in [
            ("placement", 100, include_str!("../../../data/bots/placement.ron")),
            ("sudoku", 250, include_str!("../../../data/bots/sudoku.ron")),
        ] {
            let variant = Library::embedded().load(name).unwrap();
            let Weights { guide, expert, .. } = Weights::of(&variant).unwrap();
            let comment =
                Job { seed: 0, effort, listener: &mut |_| {} }.comment(&variant, "nothing");
            assert_eq!(
                weights::text(&comment, guide, &expert.unwrap()),
                file.replace("\r\n", "\n")
            );
        }
    }
}
