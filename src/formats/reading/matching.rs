//! Gives each kind that is named the clues that are drawn in its form and its colour.

use itertools::Itertools;
use toml::Value;

use super::claim::{Claim, Fault, Standing};
use super::look::Form;
use super::naming::{Naming, Trust};
use super::picture::{Picture, Sighting, union};
use crate::layout::Square;
use crate::marks::{Colour, Mark};
use crate::rules::Instance;
use crate::words::join;

/// The most that a colour may differ from the word for it, and by how much more than the likest one.
const LIKE: f32 = 58.0;
const AS_LIKE: f32 = 12.0;
pub const NEGATIVE: &str = "unmarked";

/// The claims of some namings, whose marks are then taken. `spoken` has every colour that their text names.
pub fn claims(namings: &[Naming<'_>], spoken: &[Colour], picture: &mut Picture<'_>) -> Vec<Claim> {
    let mut claims = Vec::new();
    for form in namings.iter().map(|naming| &naming.look.form).sorted().dedup() {
        let rivals = namings.iter().filter(|naming| naming.look.form == *form).collect_vec();
        if *form == Form::Unseen {
            claims.extend(unseen(&rivals, namings, picture));
            continue;
        }
        let drawn = picture.sightings(form, false).into_keys().collect_vec();
        let wanted = rivals.iter().map(|naming| colours_of(naming, &rivals, &drawn, spoken)).collect_vec();
        let mut winners: Vec<(&Naming<'_>, Trust, Colour)> = Vec::new();
        for &colour in &drawn {
            let claimants = rivals.iter().zip(&wanted).filter(|(_, wanted)| wanted.contains(&colour));
            let winner = winner(&claimants.map(|(&naming, _)| naming).collect_vec());
            winners.extend(winner.map(|(naming, trust)| (naming, trust, colour)));
        }
        let mut taken = Vec::new();
        for (place, &(naming, trust, colour)) in winners.iter().enumerate() {
            let mut all = picture.sightings(form, naming.known.entry.is_set);
            let mut sightings = all.swap_remove(&colour).unwrap_or_default();
            // The circles of one rule may count each other, whatever their colours.
            if matches!(form, Form::Circles { .. }) && naming.colours.is_empty() {
                let mut same = winners.iter().enumerate().filter(|(_, (other, ..))| std::ptr::eq(*other, naming));
                if same.next().is_some_and(|(first, _)| first != place) {
                    continue;
                }
                sightings.extend(same.filter_map(|(_, (.., colour))| all.swap_remove(colour)).flatten());
                sightings = vec![union(&sightings)];
            }
            let mut claim = claim(naming, trust);
            for sighting in &sightings {
                let Some(instance) = instance(naming, sighting, colour, picture) else { continue };
                // What the rule would draw in another way stays as the setter drew it.
                let is_redrawn = is_redrawn(sighting, form, picture);
                let sources = sighting.marks.iter().flat_map(|&mark| &picture.traced[mark].sources);
                claim.drawings.extend(sources.map(|&source| (source, is_redrawn)));
                claim.instances.push(if is_redrawn { instance } else { instance.with("hidden", true) });
                taken.extend(&sighting.marks);
            }
            claims.extend((!claim.instances.is_empty()).then_some(claim));
        }
        taken.into_iter().for_each(|mark: usize| picture.is_taken[mark] = true);
    }
    claims
}

fn claim(naming: &Naming<'_>, trust: Trust) -> Claim {
    let standing = if trust == Trust::Plain { Standing::Read } else { Standing::Doubtful };
    let (defined, fault) = (naming.known.defined.clone(), (trust == Trust::Changed).then_some(Fault::Changed));
    Claim { defined, fault, ..Claim::new(&naming.known.kind.key, Vec::new(), standing) }
}

fn with_settings(naming: &Naming<'_>, mut instance: Instance) -> Instance {
    instance.settings_mut().extend(naming.known.entry.settings.clone());
    naming.occurrence.settings.iter().fold(instance, |instance, (name, value)| instance.with(name, *value))
}

/// The rules of the whole board, each once.
fn unseen(own: &[&Naming<'_>], all: &[Naming<'_>], picture: &Picture<'_>) -> Vec<Claim> {
    let is_named = |key: &Value| all.iter().any(|naming| key.as_str() == Some(&naming.known.kind.key));
    let one = |namings: Vec<&&Naming<'_>>| {
        let best = namings.iter().max_by_key(|naming| naming.trust)?;
        let mut claim = claim(best, best.trust);
        let mut instance = with_settings(best, Instance::new(&claim.key));
        if claim.key == NEGATIVE {
            // "All dots are given" speaks of the dots that the text has explained.
            let not = instance.settings_mut().get_mut("not")?.as_array_mut()?;
            let is_general = not.len() > 1;
            not.retain(|key| !is_general || is_named(key));
            let has_dots = picture.traced.iter().any(|traced| matches!(traced.mark, Mark::Dot { .. }));
            not.first().filter(|_| has_dots || !is_general)?;
            if picture.free().any(|(_, traced)| matches!(traced.mark, Mark::Dot { .. })) {
                claim.fault.get_or_insert(Fault::LacksSigns);
            }
        }
        claim.instances.push(instance);
        Some(claim)
    };
    let kinds = own.iter().map(|naming| naming.known).unique_by(|&known| std::ptr::from_ref(known));
    kinds.filter_map(|known| one(own.iter().filter(|naming| std::ptr::eq(naming.known, known)).collect())).collect()
}

/// Those of the `drawn` colours that a word for one means, unless one of the `others` means them better.
fn meant(word: Colour, drawn: &[Colour], others: &[Colour]) -> Vec<Colour> {
    let is_free = |colour: &Colour| others.iter().all(|other| colour.unlikeness(*other) >= colour.unlikeness(word));
    let near = drawn.iter().copied().filter(|colour| colour.unlikeness(word) < LIKE).collect_vec();
    let free = near.iter().copied().filter(is_free).collect_vec();
    let least = |colours: &[Colour]| colours.iter().map(|colour| colour.unlikeness(word)).fold(LIKE, f32::min);
    let (margin, mut colours) = if free.is_empty() { (least(&near), near) } else { (least(&free) + AS_LIKE, free) };
    colours.retain(|colour| colour.unlikeness(word) <= margin);
    colours
}

fn colours_of(naming: &Naming<'_>, rivals: &[&Naming<'_>], drawn: &[Colour], spoken: &[Colour]) -> Vec<Colour> {
    let form = &naming.look.form;
    let named = rivals.iter().flat_map(|rival| &rival.colours).copied().unique().collect_vec();
    let of = |words: &[Colour]| words.iter().flat_map(|&word| meant(word, drawn, spoken)).collect_vec();
    // Where only the colour tells one clue from another, a colour in the text must be the one that is drawn.
    let rests_on_colour = matches!(form, Form::Line | Form::Dot | Form::Shade { .. });
    match of(&naming.colours) {
        own if !own.is_empty() => return own,
        _ if !naming.colours.is_empty() && (rests_on_colour || drawn.len() > 1) => return Vec::new(),
        _ => {}
    }
    if rivals.iter().any(|rival| rival.known.kind.key == naming.known.kind.key && !of(&rival.colours).is_empty()) {
        // It is a heading or a remark, and may yet say something of the clues that its kind has.
        let kin = rivals.iter().filter(|rival| rival.known.kind.key == naming.known.kind.key);
        return kin.flat_map(|rival| of(&rival.colours)).collect();
    }
    let mut taken = of(&named);
    if drawn.len() > 1 && naming.look.colour.is_none() {
        taken.extend(of(spoken).into_iter().filter(|colour| !colour.is_grey()));
    }
    let free = drawn.iter().copied().filter(|colour| !taken.contains(colour)).collect_vec();
    let is_alone = rivals.iter().all(|rival| rival.known.kind.key == naming.known.kind.key);
    match naming.look.colour.map(|usual| meant(usual, &free, &[])) {
        Some(usual) if *form == Form::Dot => usual,
        Some(usual) if !(usual.is_empty() || is_alone && spoken.is_empty()) => usual,
        _ => free,
    }
}

/// The naming that some clues go to, with the trust that all which is said of its kind earns. There is none where
/// the text names several kinds for them.
fn winner<'a, 'b>(claimants: &[&'a Naming<'b>]) -> Option<(&'a Naming<'b>, Trust)> {
    let yields_to = |one: &Naming<'_>, other: &Naming<'_>| {
        let is_longer = one.sentence == other.sentence && other.occurrence.length > one.occurrence.length;
        let replaces = |one: &Naming<'_>, other: &Naming<'_>| {
            one.known.entry.replaces.iter().any(|key| *key == other.known.kind.key)
        };
        !std::ptr::eq(one.known, other.known) && (replaces(other, one) || (is_longer && !replaces(one, other)))
    };
    let left =
        claimants.iter().copied().filter(|one| !claimants.iter().any(|other| yields_to(one, other))).collect_vec();
    let best = *left.iter().max_by_key(|naming| (naming.occurrence.settings.len(), naming.trust))?;
    let agrees = |other: &&Naming<'_>| {
        let settings = &other.occurrence.settings;
        std::ptr::eq(other.known, best.known) && (settings.is_empty() || *settings == best.occurrence.settings)
    };
    let (least, most) = left.iter().map(|naming| naming.trust).minmax().into_option()?;
    left.iter().all(agrees).then_some((best, if least == Trust::Changed { most.min(Trust::Doubtful) } else { most }))
}

fn instance(naming: &Naming<'_>, sighting: &Sighting, colour: Colour, picture: &Picture<'_>) -> Option<Instance> {
    let (look, layout) = (naming.look, picture.layout);
    let names = |squares: &[Square]| join(squares.iter().map(|&square| layout.position(square)), " ");
    let mut instance = with_settings(naming, Instance::new(&*naming.known.kind.key));
    instance.settings_mut().extend(look.settings(&sighting.label)?);
    instance = match &look.form {
        Form::Diagonal => {
            instance.with("which", if layout.position(sighting.squares[0]).column == 0 { "main" } else { "anti" })
        }
        Form::Arrow(circle) => instance.with(circle, names(&sighting.circle)).with("cells", names(&sighting.squares)),
        _ => instance.with("cells", names(&sighting.squares)),
    };
    let is_whole = look.required.iter().all(|name| instance.settings.contains_key(name));
    // With no number and no words, a cage could mean anything.
    let is_told = naming.sentence.is_some() || !sighting.label.is_empty() || look.form != Form::Cage;
    let is_usual = colour.is_grey() && look.colour.is_none_or(Colour::is_grey);
    let instance = if is_usual { instance } else { instance.with("colour", colour.to_string()) };
    (is_whole && is_told).then_some(instance)
}

/// Whether the clue's own marks would give the same picture as the setter's.
fn is_redrawn(sighting: &Sighting, form: &Form, picture: &Picture<'_>) -> bool {
    let marks = || sighting.marks.iter().map(|&mark| &picture.traced[mark]);
    let steps = |squares: &[Square]| {
        squares.windows(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]).sorted().collect_vec()
    };
    match form {
        Form::Line => marks().flat_map(|traced| steps(traced.mark.squares())).sorted().eq(steps(&sighting.squares)),
        Form::Circles { .. } => marks().map(|traced| traced.colour).all_equal(),
        _ => true,
    }
}
