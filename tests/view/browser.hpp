// A headless Chromium with one page, driven through its DevTools protocol over two pipes.
#pragma once

#include <sys/types.h>
#include <nlohmann/json.hpp>

#include <string>
#include <vector>

#include "cli/scratch_folder.hpp"

namespace weft::cli {

class Browser {
 public:
  Browser();  // throws if Chromium is missing or does not answer
  ~Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;

  // Returns once the page has loaded and been drawn.
  void open(const std::string& file, const std::string& fragment = "");

  nlohmann::json evaluate(
      const std::string& expression);  // awaits a promise; throws what it throws
  std::string text_of(const std::string& selector);
  void press(const std::string& key, bool shift = false);
  void click(double x, double y);

  // Whatever pages have logged or thrown, and every address but their own that they asked for.
  const std::vector<std::string>& complaints() const { return complaints_; }
  const std::vector<std::string>& requests() const { return requests_; }

 private:
  nlohmann::json call(const std::string& method, nlohmann::json parameters = {});
  nlohmann::json receive();
  void note(const nlohmann::json& event);

  ScratchFolder profile_;
  pid_t process_ = 0;
  int to_browser_ = -1;
  int from_browser_ = -1;
  std::string unread_;
  std::string session_;
  std::string address_;
  int calls_ = 0;
  bool loaded_ = false;
  std::vector<std::string> complaints_;
  std::vector<std::string> requests_;
};

}  // namespace weft::cli
