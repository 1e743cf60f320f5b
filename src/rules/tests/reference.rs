//! Keeps the rule reference in step with the registry.

use crate::rules::{Plugin, Registry};

fn entry(plugin: &Plugin) -> String {
    let Plugin { key, summary, example, .. } = plugin;
    let mut text = format!("### `{key}`\n\n{summary}\n\n`{key} = {example}`\n\n");
    for setting in plugin.settings {
        text += &format!(
            "- `{}`{}: {}\n",
            setting.name,
            if setting.required { "" } else { " (optional)" },
            setting.meaning
        );
    }
    text
}

#[test]
fn the_reference_has_each_rule_as_it_is_registered() {
    let (reference, registry) = (include_str!("../../../docs/rules.md").replace('\r', ""), Registry::default());
    let missing: Vec<String> =
        registry.plugins().iter().map(entry).filter(|entry| !reference.contains(entry.trim_end())).collect();
    assert!(missing.is_empty(), "docs/rules.md should have:\n\n{}", missing.join("\n"));
    assert_eq!(reference.matches("\n### `").count(), registry.plugins().len(), "it has a rule that is not registered");
}

#[test]
fn the_manual_of_the_generator_lists_each_rule_that_it_can_invent() {
    let manual = include_str!("../../../docs/generating.md");
    for plugin in Registry::default().plugins().iter().filter(|plugin| plugin.proposer.is_some()) {
        assert!(manual.contains(&format!("`{}`", plugin.key)), "{}", plugin.key);
    }
}
