//! Function style. The examples give the names and the shapes, so no starter code is needed.

mod parts;
mod signature;

use xtask_constraints::syntax::{Comparison, Path, Statement, Term};
use xtask_model::signature::{Parameter, Signature, Type};
use xtask_model::value::{Value, as_calls, parse_values};

use super::claims::{Claims, Meaning};
use super::reading::{graph, story};
use super::sections::Sections;
use super::vocabulary::{Variable, Vocabulary};
use super::{Examples, guess, lines, notation};
use crate::regex;

pub use self::signature::untyped_signature;

/// `names` are those of the first example's arguments, where it has any.
pub fn draft(sections: &Sections, names: &[String], examples: &Examples) -> Option<String> {
    let values = values(examples);
    let all_text = sections.all_text();
    let plain: Vec<_> = all_text.lines().map(|line| notation::plain(line, false)).collect();
    let all_text = plain.join("\n");
    let is_design = as_calls(values.first()?).is_some() && names.is_empty();
    let mut signature =
        if is_design { signature::design(&values, &all_text)? } else { untyped_signature(names) };
    signature.fill_in(&values, false);
    let mut words = vocabulary(&mut signature, &values, &all_text);
    words.learn_from(&all_text, examples);
    let parts = parts::read(&all_text, &mut words);

    let mut claims = Claims::for_function(&signature, &examples.inputs);
    if !claims.can_read_examples() {
        return None;
    }
    let mut pairs = Vec::new();
    for (path, names) in parts {
        pairs.extend(names.windows(2).map(|pair| [pair[0].clone(), pair[1].clone()]));
        claims.offer(Meaning::Stated(Statement::Parts(path, names)));
    }
    for sentence in &sections.constraints {
        if !names_known_parts(sentence, &claims) {
            story::read_constraint(sentence, &words, &mut claims);
        }
    }
    sizes_in_story(&sections.story.join(" ").replace('`', ""), &words, &mut claims);
    story::read(sections, &words, &mut claims);
    guess::positions(&words, &all_text, &mut claims);
    graph::model(&mut claims, &pairs, &all_text);
    Some(guess::finish(claims, &words, sections))
}

/// With no statement, all is guessed from the cases.
pub fn outline(signature: &Signature, examples: &Examples) -> String {
    let claims = Claims::for_function(signature, &examples.inputs);
    guess::finish(claims, &Vocabulary::default(), &Sections::default())
}

fn values(examples: &Examples) -> Vec<Vec<Value>> {
    examples.inputs.iter().filter_map(|input| parse_values(input).ok()).collect()
}

/// Parts that a constraint names were read with those of the story.
fn names_known_parts(sentence: &str, claims: &Claims) -> bool {
    let plain = notation::plain(sentence, false);
    let Some(found) = regex!(r"^(\w+)\[i\](?: ==? \[[\w, ]+\]|는 \[[\w, ]+\] ?형[식태]입니다)\.?$")
        .captures(&plain)
    else {
        return false;
    };
    claims.lines().any(|line| matches!(line, Statement::Parts(path, _) if path.name == found[1]))
}

fn dimensions(ty: &Type) -> usize {
    match ty {
        Type::Vec(item) => 1 + dimensions(item),
        _ => 0,
    }
}

/// Also settles which lists are trees, and which strings are characters.
fn vocabulary(signature: &mut Signature, examples: &[Vec<Value>], text: &str) -> Vocabulary {
    let mut words = Vocabulary::default();
    if let Signature::Design(design) = &signature {
        words.methods = design.methods.iter().map(|method| method.name.clone()).collect();
    }
    let is_design = matches!(signature, Signature::Design(_));
    let speaks_of_nodes = regex!(r"(?i)node\.val|number of (?:the )?nodes").is_match(text);
    let has_fixed_rows = regex!(r"\]\.length ==? (?:\S+ == )?\d|\](?: ==?|는) \[").is_match(text);
    let mut with_chars = signature.clone();
    with_chars.fill_in(examples, true);
    let with_chars = with_chars.functions_mut().flat_map(|function| function.parameters.clone());
    let parameters = signature.functions_mut().flat_map(|function| &mut function.parameters);
    for (position, (Parameter { name, ty, .. }, with_chars)) in
        parameters.zip(with_chars).enumerate()
    {
        let has_nodes =
            speaks_of_nodes && matches!(ty, Type::Vec(item) if matches!(**item, Type::Int { .. }));
        if has_nodes && regex!(r"^(?:head\w?|l\d|list\d?)$").is_match(name) {
            words.linked_lists.push(name.clone());
        } else if *ty == Type::Tree
            || has_nodes && regex!(r"(?i)root|tree|^[pqst]\d?$").is_match(name)
        {
            *ty = Type::Tree;
            words.trees.push(name.clone());
        }
        let dimensions = dimensions(ty);
        let own_length =
            format!("{name}{}.length", ["", "[i]", "[i][j]", "[i][j][k]"][dimensions.min(3)]);
        if !text.contains(&own_length)
            && !text.contains(&format!("length of {name}"))
            && *with_chars.ty.innermost() == Type::Char
        {
            *ty = with_chars.ty;
        }
        words.variables.push(Variable {
            name: name.clone(),
            dimensions: dimensions + usize::from(*ty == Type::Tree),
            is_text: matches!(ty.innermost(), Type::String | Type::Char),
            has_records: has_fixed_rows && (is_design || has_even_rows(examples, position)),
            decimals: u32::from(matches!(ty.innermost(), Type::Float { .. })),
            repeats: is_design && dimensions == 0,
            ..Variable::default()
        });
    }
    let values: Vec<_> =
        words.trees.iter().chain(&words.linked_lists).map(|name| format!("{name}[i]")).collect();
    if !values.is_empty() {
        let spellings = ["Node.val", "node.val", "TreeNode.val", "ListNode.val", "node", "nodes"];
        words.synonyms.extend(spellings.map(|spelling| (spelling.into(), values.clone())));
    }
    words
}

/// Whether all the rows of an argument, in all the examples, are equally long.
fn has_even_rows(examples: &[Vec<Value>], position: usize) -> bool {
    let rows = examples.iter().filter_map(|example| example.get(position)?.as_list()).flatten();
    let widths: Vec<_> = rows.filter_map(|row| Some(row.as_list()?.len())).collect();
    widths.windows(2).all(|pair| pair[0] == pair[1])
}

/// The `n` of "an array of length n", and the `m` and `n` of "an m x n grid".
fn sizes_in_story(story: &str, words: &Vocabulary, claims: &mut Claims) {
    let mut sizes = Vec::new();
    let is_list =
        |name: &&str| words.variable(name).is_some_and(|list| list.dimensions > 0 || list.is_text);
    let of_length = regex!(
        r"((?:\w+,? ){1,5})(?:both |each |all )?(?:of|with) (?:the same |equal )?(?:length|size) ([nmk](?: [-+] 1)?)\b"
    );
    for found in of_length.captures_iter(story) {
        let names = found[1].split([' ', ',']).filter(is_list);
        sizes.extend(names.map(|name| (Path::named(name).length(), found[2].to_owned())));
    }
    for grid in &words.variables {
        let has_rows = grid.dimensions == 2 || grid.dimensions == 1 && grid.is_text;
        if !has_rows || grid.has_records {
            continue;
        }
        let (rows, columns) =
            (Path::named(&grid.name).length(), Path::named(&grid.name).each("i").length());
        let mut sized = regex!(r"\b(\w+) (?:x|\*) (\w+)\b((?: [\w-]+){1,6})").captures_iter(story);
        if let Some(found) = sized.find(|found| found[3].split(' ').any(|word| word == grid.name)) {
            sizes.extend([(rows, found[1].to_owned()), (columns, found[2].to_owned())]);
        } else if regex!(r"(?i)^(?:grid|mat|matrix|board|image|img|maze)\d?$").is_match(&grid.name)
        {
            sizes.push((columns, "columns".into()));
        }
    }
    for (path, size) in sizes {
        let fixes_it = |line: &Statement| {
            line.paths().contains(&&path)
                && lines::comparisons(line).iter().any(|(_, link, _)| *link == Comparison::Equal)
        };
        if !claims.lines().any(fixes_it)
            && let Ok(size) = size.parse()
        {
            claims.offer(Meaning::Stated(lines::all_equal(vec![Term::Path(path), size])));
        }
    }
}
