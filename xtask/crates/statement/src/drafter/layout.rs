//! A stdin-style layout while it is being worked out.

use xtask_constraints::Constraints;

use super::vocabulary::{Entry, Vocabulary};

#[derive(Clone)]
pub enum Row {
    Line(Vec<Slot>),
    Repeat { count: String, body: Vec<Row> },
}

#[derive(Clone, Default)]
pub struct Slot {
    pub entry: Entry,
    /// For a list.
    pub count: Option<String>,
}

impl Slot {
    pub fn new(name: &str, count: Option<String>) -> Self {
        let dimensions = usize::from(count.is_some());
        Self {
            entry: Entry { name: name.into(), dimensions, first_index: 1, ..Entry::default() },
            count,
        }
    }
}

#[derive(Clone, Default)]
pub struct Layout(pub Vec<Row>);

impl Layout {
    /// Each line's slots, with the count of the nearest repeat around it.
    pub fn lines(&mut self) -> Vec<(&mut Vec<Slot>, Option<String>)> {
        fn walk(rows: &mut [Row], around: Option<String>) -> Vec<(&mut Vec<Slot>, Option<String>)> {
            let lines = rows.iter_mut().flat_map(|row| match row {
                Row::Line(slots) => vec![(slots, around.clone())],
                Row::Repeat { count, body } => walk(body, Some(count.clone())),
            });
            lines.collect()
        }
        walk(&mut self.0, None)
    }

    pub fn text(&self) -> String {
        fn write(rows: &[Row], indent: usize) -> String {
            let line = |row: &Row| match row {
                Row::Line(slots) => {
                    let spell = |it: &Slot| {
                        it.count.as_ref().map_or(it.entry.name.clone(), |count| {
                            format!("{}[{count}]", it.entry.name)
                        })
                    };
                    slots.iter().map(spell).collect::<Vec<_>>().join(" ") + "\n"
                }
                Row::Repeat { count, body } if matches!(body[..], [Row::Line(_)]) => {
                    format!("{count} times: {}", write(body, 0))
                }
                Row::Repeat { count, body } => {
                    format!("{count} times:\n{}", write(body, indent + 2))
                }
            };
            rows.iter().map(|row| " ".repeat(indent) + &line(row)).collect()
        }
        format!("input:\n{}", write(&self.0, 2))
    }

    pub fn vocabulary(&mut self) -> Vocabulary {
        let entries = self.lines().into_iter().flat_map(|(slots, around)| {
            slots.iter().map(move |slot| Entry { repeats: around.is_some(), ..slot.entry.clone() })
        });
        Vocabulary { entries: entries.collect(), is_stdin: true, synonyms: Vec::new() }
    }

    /// Lines that say which names are words or floats, and nothing more.
    pub fn scaffolding(&mut self) -> String {
        let line = |entry: &Entry| {
            let each = entry.name.clone() + &"[i]".repeat(entry.dimensions);
            match entry {
                Entry { is_text: true, .. } => format!("0 <= {each}.length\n"),
                Entry { decimals: 1.., .. } => format!("{each} != 12345.6789\n"),
                _ => String::new(),
            }
        };
        self.vocabulary().entries.iter().map(line).collect()
    }

    /// Whether every input can be read. Names that hold no whole number are marked on the way.
    pub fn fit(&mut self, inputs: &[String]) -> bool {
        for _ in 0..30 {
            let Ok(constraints) = Constraints::parse(&(self.text() + &self.scaffolding()), None)
            else {
                return false;
            };
            let Some(error) = inputs.iter().find_map(|input| constraints.check(input).err()) else {
                return true;
            };
            let message = format!("{error:#}");
            let Some(found) =
                crate::regex!(r#"`(\w+)(?:\[i\])?` cannot be "(.*)"#).captures(&message)
            else {
                return false;
            };
            let slot = self
                .lines()
                .into_iter()
                .flat_map(|(slots, _)| slots)
                .find(|it| it.entry.name == found[1]);
            let Some(Slot { entry, .. }) = slot else { return false };
            match crate::regex!(r#"^-?\d*\.(\d+)"$"#).captures(&found[2]) {
                Some(number) if entry.decimals == 0 => entry.decimals = number[1].len(),
                _ => (entry.is_text, entry.decimals) = (true, 0),
            }
        }
        false
    }

    /// The names that lie side by side on a repeated line.
    pub fn pairs(&mut self) -> Vec<[String; 2]> {
        let repeated = self.lines().into_iter().filter(|(_, around)| around.is_some());
        let pair = |pair: &[Slot]| [0, 1].map(|at| pair[at].entry.name.clone());
        repeated.flat_map(|(slots, _)| slots.windows(2).map(pair).collect::<Vec<_>>()).collect()
    }
}
