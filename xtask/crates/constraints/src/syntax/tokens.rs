//! Splits one line into tokens, and steps through them.

use anyhow::{Context, Result, anyhow, bail, ensure};
use xtask_constraints_core::range::HUGE;
use xtask_constraints_core::real::REAL_DECIMALS;
use xtask_model::text::wording::clip;
use xtask_model::value::{Value, parse_values};

/// Each spelling with the symbol that it stands for. Longer spellings come first.
const SYMBOLS: [(&str, &str); 13] = [
    ("**", "^"),
    ("<=", "<="),
    (">=", ">="),
    ("==", "=="),
    ("!=", "!="),
    ("..", ".."),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("×", "*"),
    ("“", "\""),
    ("”", "\""),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Name(&'a str),
    Integer(i128),
    /// A float in billionths, with the number of decimals that were written.
    Real(i128, u32),
    Text(String),
    Symbol(&'a str),
}

pub struct Tokens<'a> {
    /// The line without its comment.
    code: &'a str,
    /// Each token with its text in the line.
    tokens: Vec<(Token<'a>, &'a str)>,
    next: usize,
    operands: usize,
}

impl<'a> Tokens<'a> {
    pub fn of(line: &'a str) -> Result<Self> {
        let (mut tokens, mut rest) = (Vec::new(), line.trim());
        while !rest.is_empty() && !rest.starts_with('#') {
            let (token, length) = first_token(rest)?;
            tokens.push((token, &rest[..length]));
            rest = rest[length..].trim_start();
        }
        let code = line.trim().strip_suffix(rest).unwrap_or(line);
        Ok(Self { code, tokens, next: 0, operands: 0 })
    }

    /// Limits the size of a line. The parser recurses, as does the code that walks its result, so
    /// the depth must be bounded.
    pub fn count_operand(&mut self) -> Result<()> {
        self.operands += 1;
        ensure!(self.operands <= 200, "the line has over 200 terms and brackets");
        Ok(())
    }

    /// Restarts the count, before a term that becomes one number and so adds no depth.
    pub fn forget_operands(&mut self) -> &mut Self {
        self.operands = 0;
        self
    }

    pub fn left(&self) -> usize {
        self.tokens.len() - self.next
    }

    pub fn peek(&self) -> Option<&Token<'a>> {
        self.tokens.get(self.next).map(|(token, _)| token)
    }

    pub fn take(&mut self) -> Option<Token<'a>> {
        let token = self.peek().cloned();
        self.next += usize::from(token.is_some());
        token
    }

    /// Whether this symbol or word comes anywhere ahead.
    pub fn has(&self, spelling: &str) -> bool {
        self.tokens[self.next..].iter().any(|(token, _)| token.is(spelling))
    }

    /// Whether this word comes ahead, with a string after it.
    pub fn has_before_text(&self, word: &str) -> bool {
        let mut pairs = self.tokens[self.next..].windows(2);
        pairs.any(|pair| pair[0].0.is(word) && matches!(pair[1].0, Token::Text(_)))
    }

    /// Whether the line has a number such as `100,000`.
    pub fn has_grouped_digits(&self) -> bool {
        let digits = |bytes: &[u8]| bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
        self.code.as_bytes().windows(5).any(|bytes| bytes[1] == b',' && digits(bytes) == 4)
    }

    /// Steps over this symbol or word if it is next.
    pub fn eat(&mut self, spelling: &str) -> bool {
        let is_next = self.peek().is_some_and(|token| token.is(spelling));
        self.next += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, spelling: &str) -> Result<()> {
        if self.eat(spelling) { Ok(()) } else { Err(self.expected(&format!("`{spelling}`"))) }
    }

    pub fn name(&mut self) -> Result<String> {
        let Some(&Token::Name(name)) = self.peek() else { return Err(self.expected("a name")) };
        self.next += 1;
        Ok(name.into())
    }

    pub fn text(&mut self) -> Result<String> {
        let Some(Token::Text(text)) = self.peek().cloned() else {
            return Err(self.expected("a string in quotes"));
        };
        self.next += 1;
        Ok(text)
    }

    /// Reads the label of a method or of a kind of line: a name, a whole number or a string.
    pub fn label(&mut self) -> Result<String> {
        let is_negative = self.eat("-");
        let label = match self.peek() {
            Some(Token::Integer(number)) if is_negative => (-number).to_string(),
            Some(Token::Integer(number)) => number.to_string(),
            Some(Token::Name(name)) if !is_negative => (*name).into(),
            Some(Token::Text(text)) if !is_negative => text.clone(),
            _ => return Err(self.expected("a name, a number or a string")),
        };
        self.next += 1;
        Ok(label)
    }

    /// Reads one item or more, with commas between them.
    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn end(&self) -> Result<()> {
        if self.left() == 0 { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub fn expected(&self, wanted: &str) -> anyhow::Error {
        match self.tokens.get(self.next) {
            Some((_, spelling)) => anyhow!("expected {wanted}, found `{}`", clip(spelling, 30)),
            None => anyhow!("expected {wanted}, found the end of the line"),
        }
    }
}

impl Token<'_> {
    fn is(&self, spelling: &str) -> bool {
        matches!(self, Self::Name(own) | Self::Symbol(own) if *own == spelling)
    }
}

fn first_token(text: &str) -> Result<(Token<'_>, usize)> {
    let first = text.chars().next().context("the line ends early")?;
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    if let Some((spelling, symbol)) =
        SYMBOLS.iter().find(|(spelling, _)| text.starts_with(spelling))
    {
        ensure!(*symbol != "\"", "use straight quotes (\") in place of {spelling}");
        return Ok((Token::Symbol(symbol), spelling.len()));
    }
    Ok(match first {
        '0'..='9' => number(text, word)?,
        '"' => string(text)?,
        _ if word > 0 => (Token::Name(&text[..word]), word),
        _ => (Token::Symbol(&text[..first.len_utf8()]), first.len_utf8()),
    })
}

fn number(text: &str, word: usize) -> Result<(Token<'_>, usize)> {
    let after_point = text[word..].strip_prefix('.').unwrap_or_default();
    let decimals = after_point.bytes().take_while(u8::is_ascii_digit).count();
    let length = word + if decimals > 0 { 1 + decimals } else { 0 };
    let spelling = clip(&text[..length], 40);
    let digits = text[..length].replace(['_', '.'], "");
    let (digits, exponent) = digits.split_once('e').unwrap_or((&digits, "0"));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    if !is_digits(digits) || !is_digits(exponent) {
        bail!("`{spelling}` is no number; write a product with `*`, as in `2 * n`");
    }
    let scaled = |by: u32| {
        let scale = 10i128.checked_pow(exponent.parse::<u32>().ok()?.checked_add(by)?)?;
        digits.parse::<i128>().ok()?.checked_mul(scale).filter(|&number| number <= HUGE)
    };
    let token = match REAL_DECIMALS.checked_sub(decimals as u32) {
        None => bail!("`{spelling}` has more than {REAL_DECIMALS} decimals; round it"),
        Some(_) if decimals == 0 => scaled(0).map(Token::Integer),
        Some(missing) => scaled(missing).map(|real| Token::Real(real, decimals as u32)),
    };
    Ok((token.ok_or_else(too_large)?, length))
}

fn string(text: &str) -> Result<(Token<'_>, usize)> {
    let mut is_escaped = true;
    let closes = |character: char| {
        let closes = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        closes
    };
    let length = text.find(closes).context("a string has no closing `\"`")? + 1;
    match parse_values(&text[..length]).ok().and_then(|mut values| values.pop()) {
        Some(Value::Text(content)) => Ok((Token::Text(content), length)),
        _ => bail!("a string has a bad escape; they are JSON's, such as `\\\\` and `\\\"`"),
    }
}

pub fn too_large() -> anyhow::Error {
    anyhow!("a number is over 10^30; a longer one is a word of digits, as in `N in \"0-9\"`")
}
