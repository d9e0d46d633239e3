//! Writes LeetCode's C++, Python or Java starter code for a solution's functions.

use xtask_model::site::Site;

use super::{Declaration, Dialect};
use crate::Source;
use crate::derived::{Offer, camel_case};
use crate::entry::{Candidate, Kind};

/// The types that the site supplies, with their fields.
const NODES: [(&str, &str); 2] =
    [("ListNode", "val and next"), ("TreeNode", "val, left and right")];

/// A function with its types spelled in the language that it is to be written in.
pub struct Header {
    /// For a constructor, the name of its class.
    pub name: String,
    /// Each name with its type.
    pub parameters: Vec<(String, String)>,
    /// `None` for a constructor.
    pub returns: Option<String>,
}

pub fn starter<D: Dialect>(offer: &Offer, own: Option<&Source>, site: &Site) -> Option<String> {
    let text = own.map_or("", |own| &own.text);
    let declarations = D::declarations(text, site);
    let mut headers = Vec::new();
    for member in &offer.members {
        let is_member = |each: &&Declaration| {
            (each.line, each.name, each.parameters.len())
                == (member.line, &member.name, member.parameter_count)
        };
        let mut header = match declarations.iter().find(is_member) {
            Some(declaration) => as_declared::<D>(declaration)?,
            None => translated::<D>(member)?,
        };
        if member.kind == Kind::Constructor {
            (header.name, header.returns) = (offer.class.into(), None);
        }
        headers.push(D::header(&header, offer.is_design));
    }

    let headers: Vec<_> = headers.iter().map(String::as_str).collect();
    let mut code = String::new();
    for (node, fields) in NODES {
        if headers.iter().any(|header| header.contains(node)) {
            code += &format!("{} The site supplies {node}, which has {fields}.\n", D::COMMENT);
        }
    }
    Some(code + &D::outline("", Some(&D::with_base(offer.class, text)), &headers))
}

fn as_declared<D: Dialect>(declaration: &Declaration) -> Option<Header> {
    let mut parameters = Vec::new();
    for (name, spelled) in &declaration.parameters {
        parameters.push(((*name).into(), D::respelled(spelled)?));
    }
    let returns =
        if declaration.is_constructor { None } else { Some(D::respelled(&declaration.returns)?) };
    Some(Header { name: declaration.name.into(), parameters, returns })
}

fn translated<D: Dialect>(member: &Candidate) -> Option<Header> {
    let function = member.function.as_ref().ok()?;
    let mut parameters = Vec::new();
    for parameter in &function.parameters {
        parameters.push((camel_case(&parameter.name), D::SPELLING.of(&parameter.ty)?));
    }
    let returns = Some(D::SPELLING.of(&function.returns)?);
    Some(Header { name: camel_case(&function.name), parameters, returns })
}
