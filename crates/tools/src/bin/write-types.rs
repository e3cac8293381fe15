//! Brings the generated Python and TypeScript types up to date.

fn main() -> std::io::Result<()> {
    pagelens_tools::generated_files().into_iter().try_for_each(|(path, text)| std::fs::write(path, text))
}
