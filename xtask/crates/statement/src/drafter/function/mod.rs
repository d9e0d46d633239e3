//! Function style. The samples give the names and the shapes, so no starter code is needed.

mod parts;
mod signature;

use xtask_constraints::syntax::{Path, Statement, Term};
use xtask_model::signature::{Parameter, Signature, Type};
use xtask_model::value::{Value, as_calls, parse_values};

use super::claims::Claims;
use super::gather::{self, graph, story};
use super::meaning::Meaning;
use super::samples::Samples;
use super::sections::Sections;
use super::vocabulary::{Variable, Vocabulary};
use super::{guess, lines, notation, print};
use crate::pattern::patterns;

pub use self::signature::untyped_signature;

patterns! {
    NAMES_ONLY_PARTS, like "edges[i] = [u, v]":
        r"^(\w+)\[i\](?: ==? \[[\w, ]+\]|는 \[[\w, ]+\] ?형[식태]입니다)\.?$";
    SPEAKS_OF_NODES, like "0 <= Node.val": r"(?i)node\.val|number of (?:the )?nodes";
    HAS_FIXED_ROWS, like "points[i].length == 2": r"\]\.length ==? (?:\S+ == )?\d|\](?: ==?|는) \[";
    LINKED_LIST_NAME, like "head": r"^(?:head\w?|l\d|list\d?)$";
    TREE_NAME, like "root": r"(?i)root|tree|^[pqst]\d?$";
    LISTS_OF_LENGTH, like "arrays a and b of length n":
        r"((?:\w+,? ){1,5})(?:both |each |all )?(?:of|with) (?:the same |equal )?(?:length|size)[ ]
        ([nmk](?: [-+] 1)?)\b";
    ROWS_BY_COLUMNS, like "an m x n grid": r"\b(\w+) (?:x|\*) (\w+)\b((?: [\w-]+){1,6})";
    GRID_NAME, like "board": r"(?i)^(?:grid|mat|matrix|board|image|img|maze)\d?$";
}

/// `names` are those of the first sample's arguments, where it has any.
pub fn draft(sections: &Sections, names: &[String], samples: &Samples) -> Option<String> {
    let values: Vec<_> =
        samples.inputs.iter().filter_map(|input| parse_values(input).ok()).collect();
    let all_text = sections.all_text();
    let plain: Vec<_> = all_text.lines().map(|line| notation::plain(line, false)).collect();
    let all_text = plain.join("\n");
    let is_design = as_calls(values.first()?).is_some() && names.is_empty();
    let mut signature =
        if is_design { signature::design(&values, &all_text)? } else { untyped_signature(names) };
    signature.fill_in(&values, false);
    let mut input = vocabulary(&mut signature, &values, &all_text);
    input.learn_from(&all_text, samples);
    let parts = parts::read(&all_text, &mut input);

    let mut claims = Claims::for_function(&signature, &samples.inputs);
    if !claims.can_read_samples() {
        return None;
    }
    let mut pairs = Vec::new();
    for (path, names) in parts {
        pairs.extend(names.windows(2).map(|pair| [pair[0].clone(), pair[1].clone()]));
        claims.offer(Meaning::Stated(Statement::Parts(path, names)));
    }
    for sentence in &sections.constraints {
        if !names_known_parts(sentence, &claims) {
            gather::constraint(sentence, &input, &mut claims);
        }
    }
    sizes_in_story(&sections.story.join(" ").replace('`', ""), &input, &mut claims);
    story::read(sections, &input, &mut claims);
    guess::positions(&input, &all_text, &mut claims);
    graph::model(&mut claims, &pairs, &all_text);
    guess::finish(&mut claims, &input, sections);
    Some(print::file(&claims))
}

/// The draft for a problem with no statement. Every line is guessed from the cases.
pub fn outline(signature: &Signature, samples: &Samples) -> String {
    let mut claims = Claims::for_function(signature, &samples.inputs);
    guess::finish(&mut claims, &Vocabulary::default(), &Sections::default());
    print::file(&claims)
}

/// Whether the sentence only names a list's parts, which `parts::read` has read already.
fn names_known_parts(sentence: &str, claims: &Claims) -> bool {
    let plain = notation::plain(sentence, false);
    let Some(found) = NAMES_ONLY_PARTS.captures(&plain) else {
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

/// The arguments as variables. Also marks in `signature` which lists are trees, and which strings
/// are single characters.
fn vocabulary(signature: &mut Signature, samples: &[Vec<Value>], text: &str) -> Vocabulary {
    let mut input = Vocabulary::default();
    if let Signature::Design(design) = signature {
        input.methods = design.methods.iter().map(|method| method.name.clone()).collect();
    }
    let is_design = matches!(signature, Signature::Design(_));
    let speaks_of_nodes = SPEAKS_OF_NODES.is_match(text);
    let has_fixed_rows = HAS_FIXED_ROWS.is_match(text);
    // A string of one character in every sample is a `char`, unless the statement gives its length.
    let mut with_chars = signature.clone();
    with_chars.fill_in(samples, true);
    let with_chars = with_chars.functions_mut().flat_map(|function| function.parameters.clone());
    let parameters = signature.functions_mut().flat_map(|function| &mut function.parameters);
    for (position, (Parameter { name, ty, .. }, with_chars)) in
        parameters.zip(with_chars).enumerate()
    {
        let has_nodes =
            speaks_of_nodes && matches!(ty, Type::Vec(item) if matches!(**item, Type::Int { .. }));
        if has_nodes && LINKED_LIST_NAME.is_match(name) {
            input.linked_lists.push(name.clone());
        } else if *ty == Type::Tree || has_nodes && TREE_NAME.is_match(name) {
            *ty = Type::Tree;
            input.trees.push(name.clone());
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
        input.variables.push(Variable {
            name: name.clone(),
            dimensions: dimensions + usize::from(*ty == Type::Tree),
            is_text: matches!(ty.innermost(), Type::String | Type::Char),
            has_records: has_fixed_rows && (is_design || has_even_rows(samples, position)),
            decimals: u32::from(matches!(ty.innermost(), Type::Float { .. })),
            repeats: is_design && dimensions == 0,
            ..Variable::default()
        });
    }
    let values: Vec<_> =
        input.trees.iter().chain(&input.linked_lists).map(|name| format!("{name}[i]")).collect();
    if !values.is_empty() {
        let spellings = ["Node.val", "node.val", "TreeNode.val", "ListNode.val", "node", "nodes"];
        input.synonyms.extend(spellings.map(|spelling| (spelling.into(), values.clone())));
    }
    input
}

/// Whether all the rows of an argument, in all the samples, are equally long.
fn has_even_rows(samples: &[Vec<Value>], position: usize) -> bool {
    let rows = samples.iter().filter_map(|sample| sample.get(position)?.as_list()).flatten();
    let widths: Vec<_> = rows.filter_map(|row| Some(row.as_list()?.len())).collect();
    widths.windows(2).all(|pair| pair[0] == pair[1])
}

/// The `n` of "an array of length n", and the `m` and `n` of "an m x n grid".
fn sizes_in_story(story: &str, input: &Vocabulary, claims: &mut Claims) {
    let mut sizes = Vec::new();
    let is_list = |name: &&str| input.variable(name).is_some_and(Variable::has_length);
    for found in LISTS_OF_LENGTH.captures_iter(story) {
        let names = found[1].split([' ', ',']).filter(is_list);
        sizes.extend(names.map(|name| (Path::named(name).length(), found[2].to_owned())));
    }
    for grid in &input.variables {
        let has_rows = grid.dimensions == 2 || grid.dimensions == 1 && grid.is_text;
        if !has_rows || grid.has_records {
            continue;
        }
        let (rows, columns) =
            (Path::named(&grid.name).length(), Path::named(&grid.name).each("i").length());
        let mut sized = ROWS_BY_COLUMNS.captures_iter(story);
        if let Some(found) = sized.find(|found| found[3].split(' ').any(|word| word == grid.name)) {
            sizes.extend([(rows, found[1].to_owned()), (columns, found[2].to_owned())]);
        } else if GRID_NAME.is_match(&grid.name) {
            sizes.push((columns, "columns".into()));
        }
    }
    for (path, size) in sizes {
        let fixes_it =
            |line: &Statement| line.paths().contains(&&path) && lines::has_equality(line);
        if !claims.lines().any(fixes_it)
            && let Ok(size) = size.parse()
        {
            claims.offer(Meaning::Stated(lines::all_equal(vec![Term::Path(path), size])));
        }
    }
}
