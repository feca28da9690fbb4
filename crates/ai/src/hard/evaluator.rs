//! Runs the networks. Play and training both go through here.

use dizhu_net::{Net, Output, Trace};
use dizhu_rules::Rank;
use dizhu_rules::variant::{Action, Play, View};

use super::features::{AuctionFeatures, HiddenHands, OpenFeatures, Outliner, SeatFeatures};
use super::sensible::for_each_sensible;
use super::{ByPart, Nets, OpenPosition, Outcome, Part, Scoring, Value};

/// An action and what a network makes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// What could be done.
    pub action: Action,
    /// What it is worth to the seat that would do it.
    pub value: Value,
}

/// The number of the choice with the best score; the first of them if several tie.
pub fn best(choices: &[Choice], scoring: Scoring) -> usize {
    let score = |number: usize| scoring.score(choices[number].value);
    (0..choices.len())
        .fold(0, |best, number| if score(number) > score(best) { number } else { best })
}

/// Turns a network's scores into stakes, by the size that it gives its favourite.
fn into_stakes(choices: &mut [Choice]) {
    let favourite = best(choices, Scoring { bombs: true, springs: false });
    let Some(Choice { value: favourite, .. }) = choices.get(favourite).copied() else { return };
    for choice in choices {
        choice.value =
            Value { size: favourite.size, ..choice.value.in_units_of(favourite.unit().recip()) };
    }
}

/// Working memory for the networks. Nothing that it keeps changes a later answer.
#[derive(Debug, Default)]
pub struct Evaluator {
    outliner: Outliner,
    /// Each part's latest forward pass, for the trainer to go back through.
    pub traces: ByPart<Trace>,
}

impl Evaluator {
    /// The features of a view in the card play.
    pub fn features<'a>(&mut self, view: View<'a>) -> SeatFeatures<'a> {
        SeatFeatures::new(view, &mut self.outliner)
    }

    /// Replaces `choices` with every sensible move and the actor's value for it.
    pub fn compare_moves(
        &mut self,
        nets: &Nets,
        features: &SeatFeatures,
        choices: &mut Vec<Choice>,
    ) {
        let (actor, trace) = (&nets[Part::Actor], &mut self.traces[Part::Actor]);
        actor.begin(trace, |inputs| features.position(inputs));
        choices.clear();
        let mut compare = |play: Option<Play>| {
            let own_inputs = |inputs: &mut _| features.of_move(inputs, play, &mut self.outliner);
            let value = Value::from_scores(actor.evaluate(trace, features.head(), own_inputs));
            choices.push(Choice { action: play.into(), value });
        };
        if features.view().board().to_beat().is_some() {
            compare(None);
        }
        for_each_sensible(&features.view(), |play| compare(Some(play)));
        into_stakes(choices);
    }

    /// The actor's value for one more move of the position that it has just compared `choices` in.
    pub(crate) fn one_more_move(
        &mut self,
        nets: &Nets,
        features: &SeatFeatures,
        choices: &[Choice],
        play: Play,
    ) -> Value {
        let (actor, trace) = (&nets[Part::Actor], &mut self.traces[Part::Actor]);
        let own_inputs = |inputs: &mut _| features.of_move(inputs, Some(play), &mut self.outliner);
        let scores = Value::from_scores(actor.evaluate(trace, features.head(), own_inputs));
        let other = choices.first().map_or(scores, |choice| choice.value);
        Value { size: other.size, ..scores.in_units_of(other.unit().recip()) }
    }

    /// Replaces `choices` with every bid, or both answers in the doubling, and the bidder's value.
    pub fn compare_bids(&mut self, nets: &Nets, view: View, choices: &mut Vec<Choice>) {
        let (bidder, trace) = (&nets[Part::Bidder], &mut self.traces[Part::Bidder]);
        let features = AuctionFeatures(view);
        bidder.begin(trace, |inputs| features.position(inputs, &mut self.outliner));
        choices.clear();
        choices.extend(view.actions().into_iter().map(|action| {
            let output = bidder
                .evaluate(trace, features.head(), |inputs| features.of_action(inputs, action));
            Choice { action, value: Value::from_scores(output) }
        }));
        into_stakes(choices);
    }

    /// The judge's forecast for the viewing seat if it makes the move that the actor prefers.
    pub fn judge(&mut self, nets: &Nets, features: &SeatFeatures, play: Option<Play>) -> Value {
        let (judge, trace) = (&nets[Part::Judge], &mut self.traces[Part::Judge]);
        judge.begin(trace, |inputs| features.position(inputs));
        let own_inputs = |inputs: &mut _| features.of_move(inputs, play, &mut self.outliner);
        Value::from_forecast(judge.evaluate(trace, features.head(), own_inputs))
    }

    /// Readies the critic for `position` and for what its mover's moves lead to.
    pub fn critic<'a>(&'a mut self, nets: &'a Nets, position: OpenPosition<'a>) -> Critic<'a> {
        let features = OpenFeatures::new(&position, &mut self.outliner);
        nets[Part::Critic]
            .begin(&mut self.traces[Part::Critic], |inputs| features.shared(inputs, &position));
        Critic { evaluator: self, nets, position, features, asked: 0 }
    }

    /// Readies the reader to share out the cards that are hidden from a view, once.
    pub fn reader<'a>(&'a mut self, nets: &'a Nets, features: &SeatFeatures) -> Reader<'a> {
        let (net, trace) = (&nets[Part::Reader], &mut self.traces[Part::Reader]);
        net.begin(trace, |inputs| features.position(inputs));
        Reader { net, trace, head: features.head() }
    }
}

/// The reader, looking at one view.
pub struct Reader<'a> {
    net: &'a Net,
    trace: &'a mut Trace,
    head: usize,
}

impl Reader<'_> {
    /// How the next rank is likely to be shared, given how the higher ones have been.
    pub fn opinion(&mut self, hidden: &HiddenHands, rank: Rank) -> Output {
        self.net.evaluate(self.trace, self.head, |inputs| hidden.set(inputs, rank))
    }
}

/// The critic, looking at one position.
pub struct Critic<'a> {
    evaluator: &'a mut Evaluator,
    nets: &'a Nets,
    position: OpenPosition<'a>,
    features: OpenFeatures,
    asked: usize,
}

/// The critic's answer about one move.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// What the position after the move is worth to the landlord, at the stake after the move.
    pub after: Value,
    /// What the move multiplies the stake by.
    pub factor: f32,
    /// Which alternative of the critic's trace it is, unless the move decides the game.
    pub alternative: Option<usize>,
}

impl Verdict {
    /// What the move is worth to the landlord, at the stake before it.
    pub fn value(&self) -> Value {
        self.after.raised(self.factor)
    }
}

impl Critic<'_> {
    /// What the position itself is worth to the landlord.
    pub fn of_position(&mut self) -> Value {
        self.forecast(self.position)
    }

    /// What a legal move is worth.
    pub fn of_move(&mut self, play: Option<Play>) -> Verdict {
        let (alternative, after) = match self.position.after(play) {
            Outcome::Over(value) => (None, value),
            Outcome::Choice(position) => (Some(self.asked), self.forecast(position)),
        };
        Verdict { after, factor: self.position.factor(play), alternative }
    }

    /// What a legal move is worth to the landlord, with no guess where somebody then goes out.
    pub(crate) fn of_move_if_all_go_out(&mut self, play: Option<Play>) -> Value {
        let after = match self.position.after(play) {
            Outcome::Over(value) => value,
            Outcome::Choice(position) => {
                position.decided().unwrap_or_else(|| self.forecast(position))
            }
        };
        after.raised(self.position.factor(play))
    }

    fn forecast(&mut self, position: OpenPosition) -> Value {
        let Evaluator { outliner, traces } = &mut *self.evaluator;
        let own_inputs = |inputs: &mut _| self.features.of(inputs, &position, outliner);
        let head = OpenFeatures::head(&position);
        self.asked += 1;
        Value::from_forecast(self.nets[Part::Critic].evaluate(
            &mut traces[Part::Critic],
            head,
            own_inputs,
        ))
    }
}
