//! Writes LeetCode's C++, Python or Java starter code for a solution's functions.

use xtask_model::site::Site;

use super::declaration::Declaration;
use super::syntax::{Header, Syntax};
use crate::Source;
use crate::entry::{Candidate, Kind};
use crate::offer::{Offer, camel_case};

/// The types that the site supplies, with their fields.
const NODES: [(&str, &str); 2] =
    [("ListNode", "val and next"), ("TreeNode", "val, left and right")];

pub fn starter<S: Syntax>(offer: &Offer, own: Option<&Source>, site: &Site) -> Option<String> {
    let text = own.map_or("", |own| &own.text);
    let declarations = S::declarations(text, site);
    let mut headers = Vec::new();
    for member in &offer.members {
        let is_member = |each: &&Declaration| {
            (each.line, each.name, each.parameters.len())
                == (member.line, &member.name, member.parameter_count)
        };
        let mut header = match declarations.iter().find(is_member) {
            Some(declaration) => as_declared::<S>(declaration)?,
            None => translated::<S>(member)?,
        };
        if member.kind == Kind::Constructor {
            (header.name, header.returns) = (offer.class.into(), None);
        }
        headers.push(S::header(&header, offer.is_design));
    }

    let headers: Vec<_> = headers.iter().map(String::as_str).collect();
    let mut code = String::new();
    for (node, fields) in NODES {
        if headers.iter().any(|header| header.contains(node)) {
            code += &format!("{} The site supplies {node}, which has {fields}.\n", S::COMMENT);
        }
    }
    Some(code + &S::starter("", Some(&S::with_base(offer.class, text)), &headers))
}

fn as_declared<S: Syntax>(declaration: &Declaration) -> Option<Header> {
    let mut parameters = Vec::new();
    for (name, spelled) in &declaration.parameters {
        parameters.push(((*name).into(), S::respelled(spelled)?));
    }
    let returns =
        if declaration.is_constructor { None } else { Some(S::respelled(&declaration.returns)?) };
    Some(Header { name: declaration.name.into(), parameters, returns })
}

fn translated<S: Syntax>(member: &Candidate) -> Option<Header> {
    let function = member.function.as_ref().ok()?;
    let mut parameters = Vec::new();
    for parameter in &function.parameters {
        parameters.push((camel_case(&parameter.name), S::SPELLING.of(&parameter.ty)?));
    }
    let returns = Some(S::SPELLING.of(&function.returns)?);
    Some(Header { name: camel_case(&function.name), parameters, returns })
}
