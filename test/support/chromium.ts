import { chromium } from 'playwright-core';
import { findProgram } from './find-program.ts';

export const CHROMIUM =
  process.env.CHROMIUM_PATH ??
  findProgram(
    ['chromium', 'chromium-browser', 'google-chrome', 'Google Chrome'],
    ['/Applications/Google Chrome.app/Contents/MacOS'],
  );

const DISABLED_FEATURES = [
  // Each would start a renderer for every context, which doubles what a short test costs.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
  // Chromium reads only the last such list, so this one repeats Playwright's.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'ThirdPartyStoragePartitioning',
];

export const openBrowser = () =>
  chromium.launch({
    executablePath: CHROMIUM,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      `--disable-features=${DISABLED_FEATURES}`,
    ],
  });
