//! Writes LeetCode's Rust starter code for a solution's functions.

use xtask_model::signature::{Passing, Type};

use crate::Source;
use crate::entry::{Candidate, Kind};
use crate::offer::{Offer, Spelling};

const SPELLING: Spelling = Spelling {
    unit: "()",
    boolean: "bool",
    character: "char",
    string: "String",
    int: "i32",
    long: "i64",
    float: "f64",
    list: "Option<Box<ListNode>>",
    tree: "Option<Rc<RefCell<TreeNode>>>",
    vec: ["Vec<", ">"],
};

pub fn starter(offer: &Offer, own: Option<&Source>) -> Option<String> {
    let mut functions = Vec::new();
    if offer.is_design && offer.members[0].kind != Kind::Constructor {
        functions.push("    fn new() -> Self {}\n".into());
    }
    for member in &offer.members {
        functions.push(format!("    {} {{}}\n", header(member, offer.is_design, own)?));
    }
    let (class, functions) = (offer.class, functions.join("\n"));
    let definition = if offer.is_design { format!("struct {class} {{}}\n\n") } else { "".into() };
    Some(format!("{definition}impl {class} {{\n{functions}}}\n"))
}

fn header(member: &Candidate, is_design: bool, own: Option<&Source>) -> Option<String> {
    let function = member.function.as_ref().ok()?;
    // The other languages do not mark a parameter that is changed in place.
    let works_in_place = own.is_none() && !is_design && function.returns == Type::Unit;
    let mut parameters = Vec::new();
    if member.kind == Kind::Method || is_design && member.kind == Kind::FunctionOrMethod {
        parameters.push("&self".to_owned());
    }
    for parameter in &function.parameters {
        let can_change = matches!(parameter.ty, Type::Vec(_) | Type::List | Type::Tree);
        let is_changed = parameter.passing == Passing::Mutable || works_in_place && can_change;
        let borrow = if is_changed { "&mut " } else { "" };
        let (name, ty) = (identifier(&parameter.name), SPELLING.of(&parameter.ty)?);
        parameters.push(format!("{name}: {borrow}{ty}"));
    }
    let parameters = parameters.join(", ");
    if member.kind == Kind::Constructor {
        return Some(format!("fn new({parameters}) -> Self"));
    }

    let visibility = if is_design { "" } else { "pub " };
    // A function that calls into the judge is `unsafe`, and the site leaves its name as in C++.
    let unsafe_name = format!("unsafe fn {}(", function.name);
    let (safety, name) = if own.is_some_and(|own| own.text.contains(&unsafe_name)) {
        ("unsafe ", function.name.clone())
    } else {
        ("", identifier(&function.name))
    };
    let result = match &function.returns {
        Type::Unit => String::new(),
        ty => format!(" -> {}", SPELLING.of(ty)?),
    };
    Some(format!("{visibility}{safety}fn {name}({parameters}){result}"))
}

/// `min_xor_sum` for `minXORSum`, as the site spells it, and `r#type` for `type`.
fn identifier(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut snake = String::new();
    for (at, letter) in letters.iter().enumerate() {
        if at > 0 && letter.is_uppercase() && letters[at - 1] != '_' {
            let starts_word = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
            if starts_word || !letters[at - 1].is_uppercase() {
                snake.push('_');
            }
        }
        snake.push(letter.to_ascii_lowercase());
    }
    // syn does not know that the 2024 edition reserves `gen`.
    let is_keyword = snake == "gen" || syn::parse_str::<syn::Ident>(&snake).is_err();
    if is_keyword { format!("r#{snake}") } else { snake }
}
