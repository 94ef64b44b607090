//! Copies of a game, and of its parts, for searches to play on in.

use super::kernel::Position;
use super::{Dealer, Game, Play};

impl Game {
    /// A copy in which all that the player cannot see is drawn afresh from `seed`: the shapes after
    /// the previews and their paint, the order of the bag, where garbage, attacks and scattered
    /// blocks will come, and what `random` will give. A search can play on in such copies without
    /// learning the real future. The shapes of a fixed queue stay as they are, and so does
    /// [`Setup::queue`](crate::Setup::queue).
    ///
    /// ```
    /// use gridlark::{Game, Library, Move};
    ///
    /// let game = Game::new(&Library::shipped().load("classic")?, 1);
    /// let guess = game.reseeded(2);
    /// assert!(guess.previews().eq(game.previews()));
    /// let drops = Move::parse_list("HD HD HD HD HD HD")?;
    /// assert!(guess.after(&drops)?.previews().ne(game.after(&drops)?.previews()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn reseeded(&self, seed: u64) -> Self {
        let mut game = self.clone();
        game.round.dealer.reseed(seed);
        game.reseed_all_but_shapes(seed);
        if let Play::Placement(tray) = &mut game.play {
            tray.reseed(seed);
        }
        game
    }

    /// A copy for fair look-ahead. Its garbage, scattered blocks and random numbers will be
    /// others, and it spends no search on choosing shapes that nobody may plan for.
    pub(crate) fn for_look_ahead(&self) -> Self {
        let mut game = self.clone();
        game.reseed_all_but_shapes(self.turns());
        game.round.is_spiteful = false;
        if let Play::Placement(tray) = &mut game.play {
            tray.drop_promise();
        }
        game
    }

    fn reseed_all_but_shapes(&mut self, seed: u64) {
        self.round.spawner.reseed(seed);
        self.round.incoming.reseed(seed);
        self.round.position.tally.reseed(seed);
    }

    /// A copy of the board and the figures, on which the kernel can try turns. Its random numbers
    /// will be others than the game's.
    pub(crate) fn position(&self) -> Position {
        let mut position = self.round.position.clone();
        position.tally.reseed(self.turns());
        position
    }

    /// The supply. Cloning it tells the future, which only a proof may do.
    pub(crate) fn dealer(&self) -> &Dealer {
        &self.round.dealer
    }
}
