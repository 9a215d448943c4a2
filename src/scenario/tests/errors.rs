use super::*;

#[test]
fn an_error_shows_its_line_and_the_nearest_name() {
    let expected = "error: there is no key `fighters.mei.wil`
   ╭─[duel.toml:6:1]
 6 │ wil = 7
   · ───
   ╰────
  help: Did you mean `will`?
";
    assert_eq!(error_of(&DUEL.replace("will = 7", "wil = 7")).render(false), expected);
}
