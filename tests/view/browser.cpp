#include "view/browser.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>

namespace weft::cli {
namespace {

constexpr int kPatienceMilliseconds = 120'000;
constexpr int kCommandDescriptor = 3;
constexpr int kReplyDescriptor = 4;
constexpr int kShiftModifier = 8;

// Both ends lie above the descriptors that the browser is given.
std::array<int, 2> high_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error{"cannot make a pipe"};
  for (int& end : ends) close(std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, 10)));
  return ends;
}

}  // namespace

Browser::Browser() {
  std::signal(SIGPIPE, SIG_IGN);
  const std::array commands = high_pipe();
  const std::array replies = high_pipe();
  // Its sandbox cannot start as root, and it opens only the test's own files.
  std::vector<std::string> words{"chromium",
                                 "--headless",
                                 "--no-sandbox",
                                 "--disable-gpu",
                                 "--disable-dev-shm-usage",
                                 "--disable-background-networking",
                                 "--host-resolver-rules=MAP * ~NOTFOUND",
                                 "--remote-debugging-pipe",
                                 "--window-size=1360,900",
                                 "--user-data-dir=" + profile_.path(),
                                 "about:blank"};
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, commands[0], kCommandDescriptor);
  posix_spawn_file_actions_adddup2(&actions, replies[1], kReplyDescriptor);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);  // so that all of it can be ended
  const int error = posix_spawnp(&process_, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(commands[0]);
  close(replies[1]);
  to_browser_ = commands[1];
  from_browser_ = replies[0];
  if (error != 0) throw std::runtime_error{"cannot run chromium; `scripts/setup test` installs it"};

  const auto target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
  session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"];
  for (const std::string domain : {"Page", "Runtime", "Log", "Network"}) call(domain + ".enable");
}

Browser::~Browser() {
  kill(-process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  close(to_browser_);
  close(from_browser_);
}

void Browser::open(const std::string& file, const std::string& fragment) {
  // A query makes it a new page, even if the file was open already.
  address_ = "file://" + file + "?" + std::to_string(calls_);
  loaded_ = false;
  call("Page.navigate", {{"url", address_ + fragment}});
  while (!loaded_) note(receive());
  evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
}

nlohmann::json Browser::evaluate(const std::string& expression) {
  nlohmann::json reply =
      call("Runtime.evaluate",
           {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
  if (reply.contains("exceptionDetails"))
    throw std::runtime_error{reply["exceptionDetails"].dump()};
  return reply["result"]["value"];
}

std::string Browser::text_of(const std::string& selector) {
  return evaluate("document.querySelector(" + nlohmann::json(selector).dump() + ").innerText");
}

void Browser::press(const std::string& key, bool shift) {
  for (const char* type : {"keyDown", "keyUp"}) {
    call("Input.dispatchKeyEvent",
         {{"type", type}, {"key", key}, {"modifiers", shift ? kShiftModifier : 0}});
  }
}

void Browser::click(double x, double y) {
  for (const char* type : {"mousePressed", "mouseReleased"}) {
    call("Input.dispatchMouseEvent",
         {{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"clickCount", 1}});
  }
}

nlohmann::json Browser::call(const std::string& method, nlohmann::json parameters) {
  nlohmann::json message{{"id", ++calls_}, {"method", method}};
  if (!parameters.is_null()) message["params"] = std::move(parameters);
  if (!session_.empty()) message["sessionId"] = session_;
  const std::string text = message.dump() + '\0';
  if (write(to_browser_, text.data(), text.size()) != std::ssize(text)) {
    throw std::runtime_error{"Chromium has gone"};
  }
  for (;;) {
    nlohmann::json reply = receive();
    if (reply.contains("error")) throw std::runtime_error{method + ": " + reply["error"].dump()};
    if (reply["id"] == calls_) return reply["result"];
    note(reply);
  }
}

nlohmann::json Browser::receive() {
  while (unread_.find('\0') == std::string::npos) {
    pollfd waiting{from_browser_, POLLIN, 0};
    std::array<char, 65536> bytes{};
    const bool ready = poll(&waiting, 1, kPatienceMilliseconds) == 1;
    const ssize_t count = ready ? read(from_browser_, bytes.data(), bytes.size()) : 0;
    if (count <= 0) throw std::runtime_error{"Chromium does not answer"};
    unread_.append(bytes.data(), count);
  }
  const std::size_t end = unread_.find('\0');
  nlohmann::json message = nlohmann::json::parse(unread_.substr(0, end));
  unread_.erase(0, end + 1);
  return message;
}

void Browser::note(const nlohmann::json& event) {
  const std::string method = event.value("method", "");
  if (method == "Page.loadEventFired") loaded_ = true;
  if (method == "Runtime.consoleAPICalled" || method == "Runtime.exceptionThrown" ||
      method == "Log.entryAdded") {
    complaints_.push_back(event["params"].dump());
  }
  if (method != "Network.requestWillBeSent") return;
  const std::string address = event["params"]["request"]["url"];
  if (address != address_) requests_.push_back(address);
}

}  // namespace weft::cli
