//! Trained weights and their file format.

use std::collections::HashMap;
use std::io::{self, Read};
use std::sync::{Arc, LazyLock};

use dizhu_net::{BLOCK, Matrix, Net, values_from_bytes};
use dizhu_rules::{Rules, printable};
use safetensors::tensor::{Dtype, SafeTensors, TensorView};
use serde::{Deserialize, Serialize};

use super::features::FEATURES;
use super::nets::{MAX_WIDTH, is_valid_width};
use super::{ByPart, Nets, Part};

/// The one key of the file's metadata. With one key, the same weights always give the same bytes.
const KEY: &str = "dizhu";
const VERSION: u32 = 1;
const ARCHITECTURE: &str = "sparse-relu-3";

/// The weights of the `hard` bot: those in the binary, or a file that `dizhu train` wrote.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub(crate) nets: Nets,
    pub(crate) rules: Rules,
    pub(crate) games: u64,
}

/// Why some bytes are not weights that this release can use.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// They are not a safetensors file, or it is cut short.
    #[error("not a whole safetensors file: {0}")]
    NotSafetensors(String),
    /// They are a safetensors file that holds something else.
    #[error("this safetensors file holds no dizhu weights")]
    NotWeights,
    /// They name a format, an architecture or features that this release lacks.
    #[error(
        "the weights have the {what} {found}, and this dizhu knows only {known}: upgrade dizhu"
    )]
    Unsupported {
        /// Which of the three it is.
        what: &'static str,
        /// What the file names.
        found: String,
        /// What this release has.
        known: String,
    },
    /// They do not match their own description.
    #[error("the weights are damaged: {0}")]
    Damaged(String),
    /// They are longer than [`Network::MAX_BYTES`].
    #[error("a weights file has at most {} MiB", Network::MAX_BYTES >> 20)]
    TooLarge,
    /// They could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Serialize, Deserialize)]
struct Description {
    version: u32,
    architecture: String,
    features: String,
    /// The widths of the hidden layers of each part.
    hidden: [[usize; 3]; Part::ALL.len()],
    rules: Rules,
    games: u64,
    /// Of every tensor's bytes, in the order of the parts and their layers.
    crc32: u32,
}

impl Network {
    /// The longest weights file that is read.
    pub const MAX_BYTES: usize = 256 << 20;

    /// The weights that ship with dizhu. They are unpacked on the first call.
    pub fn embedded() -> &'static Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let bytes = include_bytes!("../../weights/hard.safetensors");
            Arc::new(Network::from_bytes(bytes).expect("the tests load the embedded weights"))
        });
        &EMBEDDED
    }

    /// The rules that the weights were trained under. They play legally under any.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many games the weights were trained on.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Reads a weights file, or as much of it as shows that it is too large.
    pub fn read(file: impl Read) -> Result<Self, WeightsError> {
        let mut bytes = Vec::new();
        file.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads a weights file that is in memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(WeightsError::TooLarge);
        }
        let unreadable =
            |error| WeightsError::NotSafetensors(printable(&format!("{error}")).to_string());
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
        let text = header.metadata().as_ref().and_then(|metadata| metadata.get(KEY));
        let description = Description::parse(text.ok_or(WeightsError::NotWeights)?)?;

        let tensors = SafeTensors::deserialize(bytes).map_err(unreadable)?;
        let shapes = ByPart::from_fn(|part| part.shape(description.hidden[part as usize]));
        let mut layers = Vec::new();
        let mut crc = crc32fast::Hasher::new();
        for part in Part::ALL {
            for (layer, (rows, columns)) in shapes[part].layers().enumerate() {
                let name = tensor_name(part, layer);
                let fits = |tensor: &TensorView| {
                    tensor.dtype() == Dtype::BF16 && tensor.shape() == [rows, columns]
                };
                let Some(tensor) = tensors.tensor(&name).ok().filter(fits) else {
                    return Err(WeightsError::Damaged(format!(
                        "{name} is not {rows} x {columns} in BF16"
                    )));
                };
                crc.update(tensor.data());
                layers.push(tensor.data());
            }
        }
        if crc.finalize() != description.crc32 {
            return Err(WeightsError::Damaged("the checksum does not match".into()));
        }
        let mut nets = ByPart::from_fn(|part| Net::zeroed(shapes[part]));
        nets.0.iter_mut().flat_map(Net::layers_mut).zip(layers).try_for_each(decode)?;
        Ok(Self { nets, rules: description.rules, games: description.games })
    }

    /// The weights as a safetensors file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut crc = crc32fast::Hasher::new();
        let mut layers = Vec::new();
        for part in Part::ALL {
            for (layer, matrix) in self.nets[part].layers().iter().enumerate() {
                let data = matrix.to_bytes();
                crc.update(&data);
                layers.push((
                    tensor_name(part, layer),
                    vec![matrix.rows(), matrix.columns()],
                    data,
                ));
            }
        }
        let description = Description {
            version: VERSION,
            architecture: ARCHITECTURE.into(),
            features: FEATURES.into(),
            hidden: Part::ALL.map(|part| self.nets[part].shape().hidden),
            rules: self.rules,
            games: self.games,
            crc32: crc.finalize(),
        };
        let text = serde_json::to_string(&description).expect("a description is plain data");
        let tensors = layers.iter().map(|(name, shape, data)| {
            (
                name,
                TensorView::new(Dtype::BF16, shape.clone(), data).expect("the data has this shape"),
            )
        });
        safetensors::serialize(tensors, Some(HashMap::from([(KEY.into(), text)])))
            .expect("the header is small")
    }
}

impl Description {
    fn parse(text: &str) -> Result<Self, WeightsError> {
        let damaged = |error: serde_json::Error| {
            WeightsError::Damaged(printable(&error.to_string()).to_string())
        };
        // A newer file may have other fields, so look at what names it before reading the rest.
        let json: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        let names: [(_, serde_json::Value); 3] = [
            ("version", VERSION.into()),
            ("architecture", ARCHITECTURE.into()),
            ("features", FEATURES.into()),
        ];
        for (what, known) in names {
            if let Some(found) = json.get(what).filter(|found| **found != known) {
                let found = printable(&found.to_string()).chars().take(40).collect();
                return Err(WeightsError::Unsupported { what, found, known: known.to_string() });
            }
        }
        let description: Self = serde_json::from_value(json).map_err(damaged)?;
        if !description.hidden.as_flattened().iter().copied().all(is_valid_width) {
            let reason =
                format!("a layer's width must be a multiple of {BLOCK}, up to {MAX_WIDTH}");
            return Err(WeightsError::Damaged(reason));
        }
        Ok(description)
    }
}

fn tensor_name(part: Part, layer: usize) -> String {
    match layer {
        0 => format!("{}.input", part.name()),
        _ => format!("{}.head{}.layer{}", part.name(), (layer - 1) / 3, (layer - 1) % 3 + 1),
    }
}

fn decode((matrix, data): (&mut Matrix, &[u8])) -> Result<(), WeightsError> {
    let values = values_from_bytes(data);
    if !values.iter().fold(true, |finite, value| finite & value.is_finite()) {
        return Err(WeightsError::Damaged("a weight is not a finite number".into()));
    }
    matrix.fill(&values);
    Ok(())
}
