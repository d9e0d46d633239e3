//! The names that a statement gives the parts of an element, as in `edges[i] = [ui, vi]`.

use xtask_constraints::syntax::Path;

use crate::drafter::vocabulary::{Variable, Vocabulary};
use crate::pattern::patterns;

patterns! {
    LIST_WITH_PARTS, like "edges[i] = [ui, vi]":
        r"\b(\w+)(\[[ijk]\])?(?: ==? |[은는] )[\[(]([A-Za-z]\w*(?:, ?[A-Za-z]\w*)+)[\])]";
}

/// Each list with parts, and their names as the file will have them. They are added to `input`.
pub fn read(text: &str, input: &mut Vocabulary) -> Vec<(Path, Vec<String>)> {
    let mut all: Vec<(Path, Vec<String>)> = Vec::new();
    let text = text.replace('`', "");
    for found in LIST_WITH_PARTS.captures_iter(&text) {
        let has_index = found.get(2).is_some();
        let spellings: Vec<_> = found[3].split(',').map(str::trim).collect();
        let is_new = all.iter().all(|(known, _)| known.name != found[1]);
        if let Some(list) = input.variable(&found[1]).cloned()
            && list.dimensions == 1 + usize::from(has_index)
            && is_new
        {
            let path = Path::named(&list.name);
            let path = if has_index { path.each("i") } else { path };
            all.push((path, declare(&spellings, &list, input)));
        }
    }
    all
}

fn declare(spellings: &[&str], list: &Variable, input: &mut Vocabulary) -> Vec<String> {
    let repeats = list.dimensions > 1;
    let have_subscripts = repeats
        && spellings
            .iter()
            .all(|spelling| spelling.len() > 1 && spelling.ends_with(['i', 'j', 'k']));
    let mut names = Vec::new();
    for &spelling in spellings {
        let name = free_name(spelling, have_subscripts, input);
        // Two lists may use one name, and a bound on it is then on both.
        let is_free = input.variable(spelling).is_none();
        match input.synonyms.iter_mut().find(|(known, _)| known == spelling) {
            Some((_, paths)) => paths.push(name.clone()),
            None if is_free => input.synonyms.push((spelling.into(), vec![name.clone()])),
            None => {}
        }
        let part_of = Some(list.name.clone());
        input.variables.push(Variable {
            name: name.clone(),
            repeats,
            is_text: list.is_text,
            part_of,
            ..Variable::default()
        });
        names.push(name);
    }
    names
}

/// A name that nothing else has, without its subscript where that is possible.
fn free_name(spelling: &str, has_subscript: bool, input: &Vocabulary) -> String {
    let stem =
        if has_subscript { spelling[..spelling.len() - 1].trim_end_matches('_') } else { spelling };
    let is_free = input.variable(stem).is_none() && stem != "n" && stem != "m";
    let mut name = String::from(if is_free { stem } else { spelling });
    while input.variable(&name).is_some() {
        name.push('2');
    }
    name
}
