//! One entry under `[rules]`, as plain data.

use std::sync::Arc;

use crate::error::Place;

/// A rule's key and one set of its settings, read from a file or made by a program.
#[derive(Clone, Debug)]
pub struct Instance {
    pub key: String,
    pub settings: toml::Table,
    pub places: Option<Arc<Places>>,
}

/// Where an instance was written.
#[derive(Debug)]
pub struct Places {
    pub key: Place,
    pub whole: Place,
    /// Each setting's name, with the places of its key and its value.
    pub settings: Vec<(String, Place, Place)>,
}

impl Instance {
    pub fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), settings: toml::Table::new(), places: None }
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<toml::Value>) -> Self {
        self.settings.insert(name.to_owned(), value.into());
        self
    }

    pub fn place(&self) -> Option<Place> {
        Some(self.places.as_ref()?.whole.clone())
    }

    pub fn key_place(&self) -> Option<Place> {
        Some(self.places.as_ref()?.key.clone())
    }

    /// Where a setting's name stands.
    pub fn name_place(&self, name: &str) -> Option<Place> {
        self.setting_places(name).map(|(_, key, _)| key.clone()).or_else(|| self.place())
    }

    /// Where a setting's value stands, or the instance if it has no such setting.
    pub fn value_place(&self, name: &str) -> Option<Place> {
        self.setting_places(name).map(|(_, _, value)| value.clone()).or_else(|| self.place())
    }

    /// This table laid over an earlier one, setting by setting.
    #[must_use]
    pub fn laid_over(self, mut earlier: Self) -> Self {
        earlier.settings.extend(self.settings);
        let older = earlier.places.iter().flat_map(|places| places.settings.iter().cloned());
        let places = self.places.map(|newer| {
            let settings = newer.settings.iter().cloned().chain(older).collect();
            Arc::new(Places { key: newer.key.clone(), whole: newer.whole.clone(), settings })
        });
        Self { places, ..earlier }
    }

    fn setting_places(&self, name: &str) -> Option<&(String, Place, Place)> {
        self.places.as_ref()?.settings.iter().find(|(known, ..)| known == name)
    }
}
