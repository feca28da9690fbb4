//! Runs the networks. Play and training both go through here.

use dizhu_net::{Net, Trace};
use dizhu_rules::{Action, Play, Rank, Rules, View};

use super::features::{
    AuctionFeatures, HiddenHands, OpenFeatures, OpenPosition, Outcome, Outliner, SeatFeatures,
    Shares,
};
use super::{ByPart, Nets, Part, Scoring, Value};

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

    /// Replaces `choices` with every move and the actor's value for it.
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
        features.view().moves().for_each(|play| compare(Some(play)));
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
    }

    /// The judge's forecast for the viewing seat if it makes the move that the actor prefers.
    pub fn judge(&mut self, nets: &Nets, features: &SeatFeatures, play: Option<Play>) -> Value {
        let (judge, trace) = (&nets[Part::Judge], &mut self.traces[Part::Judge]);
        judge.begin(trace, |inputs| features.position(inputs));
        let own_inputs = |inputs: &mut _| features.of_move(inputs, play, &mut self.outliner);
        Value::from_forecast(judge.evaluate(trace, features.head(), own_inputs))
    }

    /// Readies the critic for `position` and for what its mover's moves lead to.
    pub fn critic<'a>(&'a mut self, nets: &'a Nets, position: OpenPosition) -> Critic<'a> {
        let features = OpenFeatures::new(&position, &mut self.outliner);
        nets[Part::Critic].begin(&mut self.traces[Part::Critic], |inputs| features.shared(inputs));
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
    pub fn shares(&mut self, hidden: &HiddenHands, rank: Rank) -> Shares {
        let output = self.net.evaluate(self.trace, self.head, |inputs| hidden.set(inputs, rank));
        hidden.shares(rank, output)
    }
}

/// The critic, looking at one position.
pub struct Critic<'a> {
    evaluator: &'a mut Evaluator,
    nets: &'a Nets,
    position: OpenPosition,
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
    pub fn of_move(&mut self, rules: &Rules, play: Option<Play>) -> Verdict {
        let doubles = rules.bombs_double && play.is_some_and(|play| play.kind().is_bomb());
        let (alternative, after) = match self.position.after(rules, play) {
            Outcome::Over(value) => (None, value),
            Outcome::Choice(position) => (Some(self.asked), self.forecast(position)),
        };
        Verdict { after, factor: if doubles { 2.0 } else { 1.0 }, alternative }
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
