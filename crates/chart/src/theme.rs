//! Colours. They follow the page's, and no two series differ by colour alone.

use plotters::style::RGBColor;
use serde::{Deserialize, Serialize};

/// Dark on light, or light on dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// On white.
    #[default]
    Light,
    /// On near black.
    Dark,
}

pub(crate) struct Palette {
    pub paper: RGBColor,
    pub ink: RGBColor,
    pub muted: RGBColor,
    pub grid: RGBColor,
    pub danger: RGBColor,
    pub series: [RGBColor; 4],
}

impl Theme {
    pub(crate) fn palette(self) -> &'static Palette {
        match self {
            Self::Light => &LIGHT,
            Self::Dark => &DARK,
        }
    }
}

const fn rgb(hex: u32) -> RGBColor {
    let [_, red, green, blue] = hex.to_be_bytes();
    RGBColor(red, green, blue)
}

const LIGHT: Palette = Palette {
    paper: rgb(0xff_ff_ff),
    ink: rgb(0x1d_21_25),
    muted: rgb(0x56_5e_66),
    grid: rgb(0xe8_ea_ed),
    danger: rgb(0xc2_3b_30),
    series: [rgb(0x2a_5d_b8), rgb(0xb8_76_12), rgb(0x17_85_6b), rgb(0x96_4f_b0)],
};

const DARK: Palette = Palette {
    paper: rgb(0x1c_20_24),
    ink: rgb(0xe7_ea_ed),
    muted: rgb(0xa5_ae_b7),
    grid: rgb(0x2e_34_3a),
    danger: rgb(0xff_8f_85),
    series: [rgb(0x8f_b4_f5), rgb(0xe0_ae_5c), rgb(0x6f_d0_a6), rgb(0xd0_9b_e8)],
};
