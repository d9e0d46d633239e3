/// Draw the input here. As it stands, the picture is its lines, numbered.
fn draw(input: &str) -> Vec<String> {
    (1..).zip(input.lines()).map(|(number, line)| format!("{number:>3} | {line}")).collect()
}

fn main() {
    let lines = draw(&std::io::read_to_string(std::io::stdin()).expect("the input is text"));
    if std::env::args().any(|argument| argument == "--svg") {
        print_svg(&lines);
    } else {
        println!("{}", lines.join("\n"));
    }
}

fn print_svg(lines: &[String]) {
    let width = 20 + 10 * lines.iter().map(String::len).max().unwrap_or(0);
    let height = 20 + 20 * lines.len();
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">"#);
    for (row, line) in (1..).zip(lines) {
        // XML has no way to write a control character.
        let line = line.replace(|c: char| c.is_control() || "\u{fffe}\u{ffff}".contains(c), "?");
        let line = line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        println!(r#"<text x="10" y="{}" font-family="monospace">{line}</text>"#, 20 * row);
    }
    println!("</svg>");
}
