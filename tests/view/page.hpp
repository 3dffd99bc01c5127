// Runs `weft`, and opens what it wrote. Every page must be quiet and ask for nothing.
#pragma once

#include <gmock/gmock.h>

#include "cli/weft_program.hpp"
#include "view/browser.hpp"

namespace weft::cli {

class Page : public WeftProgram {
 protected:
  void TearDown() override {
    EXPECT_THAT(browser.complaints(), testing::IsEmpty());
    EXPECT_THAT(browser.requests(), testing::IsEmpty());
  }

  // Returns the run's JSON.
  nlohmann::json view(const std::string& arguments, const std::string& fragment = "") {
    nlohmann::json results = json("view " + arguments);
    browser.open(folder.path("weft-view.html"), fragment);
    return results;
  }

  // How many of a canvas's pixels have exactly this colour.
  int pixels(const std::string& canvas, int red, int green, int blue) {
    return browser.evaluate(
        "((canvas, colour) => {"
        "  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');"
        "  copy.drawImage(canvas, 0, 0);"
        "  const all = new Uint32Array(copy.getImageData(0, 0, canvas.width, "
        "canvas.height).data.buffer);"
        "  return all.filter((pixel) => (pixel & 0xffffff) === colour).length;"
        "})(document.querySelector('" +
        canvas + "'), " + std::to_string(red | green << 8 | blue << 16) + ")");
  }

  Browser browser;
};

}  // namespace weft::cli
