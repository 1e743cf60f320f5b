//! One entry under `[rules]`, as plain data.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;
use toml::de::DeValue;

use crate::error::{Error, Place, Source};

/// A rule's key and one set of its settings, read from a file or made by a program.
#[derive(Clone, Debug)]
pub struct Instance {
    pub key: String,
    /// Shared, since each draft of a generator and each loaded clue has a copy.
    pub settings: Arc<toml::Table>,
    pub places: Option<Arc<Places>>,
}

/// Where an instance was written.
#[derive(Debug)]
pub struct Places {
    pub key: Place,
    pub whole: Place,
    /// Each setting's name, with the places of its key and its value. An inner one goes by a path, as `test.0`.
    pub settings: Vec<(String, Place, Place)>,
}

impl Instance {
    pub fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), settings: Arc::default(), places: None }
    }

    pub fn settings_mut(&mut self) -> &mut toml::Table {
        Arc::make_mut(&mut self.settings)
    }

    /// The instance that a file writes as `true`, a string of cells, or a table. If `is_deep`, it keeps the places inside
    /// its settings too.
    pub fn read(
        key: &str,
        key_place: Place,
        value: Spanned<DeValue<'_>>,
        source: &Arc<Source>,
        is_deep: bool,
    ) -> Result<Self, Error> {
        let whole = source.place(value.span());
        let (mut instance, mut settings) = (Self::new(key), Vec::new());
        match value.into_inner() {
            DeValue::Boolean(true) => {}
            DeValue::String(cells) => {
                instance = instance.with("cells", cells.as_ref());
                settings.push(("cells".to_owned(), whole.clone(), whole.clone()));
            }
            DeValue::Table(table) => {
                for (name, value) in table {
                    let place = source.place(value.span());
                    settings.push((name.get_ref().to_string(), source.place(name.span()), place.clone()));
                    if is_deep {
                        inner_places(name.get_ref(), value.get_ref(), source, &mut settings);
                    }
                    let value = toml::Value::deserialize(value.into_deserializer());
                    instance =
                        instance.with(name.get_ref(), value.map_err(|error| Error::new(error.message()).at(place))?);
                }
            }
            _ => {
                let forms = "true, false, a table of settings, a string of cells, or a list of tables and strings";
                return Err(Error::new(format!("`{key}` must be {forms}")).at(whole));
            }
        }
        instance.places = Some(Arc::new(Places { key: key_place, whole, settings }));
        Ok(instance)
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<toml::Value>) -> Self {
        self.settings_mut().insert(name.to_owned(), value.into());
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
        earlier.settings_mut().extend(Arc::unwrap_or_clone(self.settings));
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

fn inner_places(path: &str, value: &DeValue<'_>, source: &Arc<Source>, places: &mut Vec<(String, Place, Place)>) {
    /// Nothing deeper is read on its own, and a long name is copied into the path of each of its parts.
    const LONGEST_PATH: usize = 100;
    let parts: Vec<_> = match value {
        _ if path.len() > LONGEST_PATH => Vec::new(),
        DeValue::Table(table) => {
            table.iter().map(|(name, part)| (name.get_ref().to_string(), name.span(), part)).collect()
        }
        DeValue::Array(items) => {
            items.iter().enumerate().map(|(place, item)| (place.to_string(), item.span(), item)).collect()
        }
        _ => Vec::new(),
    };
    for (name, key, part) in parts {
        let path = format!("{path}.{name}");
        places.push((path.clone(), source.place(key), source.place(part.span())));
        inner_places(&path, part.get_ref(), source, places);
    }
}
