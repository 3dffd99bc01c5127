// Reads a user's routing table. docs/routing.md defines the format.

#include <fmt/core.h>

#include <array>
#include <memory>
#include <utility>

#include "../text.hpp"
#include "route_rows.hpp"

namespace weft::topo {
namespace {

constexpr int kVersion = 1;
constexpr int kMaxFileMib = 32;
constexpr std::string_view kSeparators = " \t\f\v,;\"";  // spreadsheets may quote every cell
constexpr std::array<std::string_view, 6> kColumns{"router",      "in_port",  "in_vc",
                                                   "destination", "out_port", "out_vc"};

// Whether there is an empty cell between two full ones, which would shift the values after it.
bool has_gap(std::string_view line) {
  int separators = 0;
  for (const char c : line.substr(line.find_first_not_of(kSeparators))) {
    if (c == ',' || c == ';') ++separators;
    if (kSeparators.find(c) != std::string_view::npos) continue;
    if (std::exchange(separators, 0) > 1) return true;
  }
  return false;
}

// A spreadsheet writes these for a formula that failed. They would pass for comments.
std::string_view spreadsheet_error(std::string_view comment) {
  for (const std::string_view error :
       {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"}) {
    if (comment.starts_with(error)) return error;
  }
  return {};
}

class RouteFileReader {
 public:
  RouteFileReader(std::string path, const Topology& topology)
      : path_{std::move(path)},
        topology_{topology},
        vcs_{topology.routers()->vcs},
        rows_{std::make_shared<Rows>(topology.elements(), topology.nodes())} {}

  RoutingFunction read() {
    const std::string text = read_text_file(path_, "a route file", kMaxFileMib);
    for (std::string_view rest = text; !rest.empty(); ++line_) {
      const std::string_view from_here = rest;
      const std::string_view line = take_line(rest);
      if (const auto error = spreadsheet_error(from_here.substr(line.size())); !error.empty()) {
        fail(fmt::format("expected a value, found the spreadsheet error {}", error));
      }
      read_line(line);
    }
    if (rows_->empty()) {
      throw InputError{fmt::format("{}: there are no routes; {}", path_, kRowForm)};
    }
    const auto outputs = [rows = rows_, path = path_, topology = topology_, all = VcRange{0, vcs_}](
                             ElementPort input, int vc, NodeId destination) {
      const ElementPort exit = graph_of(topology).exit(destination);
      if (input.element == exit.element) return on_port(exit.port.value, all.mask());
      const Row* row = rows->find(input, vc, destination);
      if (row == nullptr) {
        throw InputError{fmt::format(
            "{}: no row is for a packet to node {} that comes to router {} by port {} vc {}", path,
            destination.value, input.element.value, input.port.value, vc)};
      }
      check_ports(topology, input.element, destination, *row, path);
      return row->outputs;
    };
    return {outputs, escape_vcs_};
  }

 private:
  static constexpr std::string_view kRowForm =
      "a row is: router in_port in_vc destination out_port out_vc";

  // The general check would find these too, but could not name the line.
  static void check_ports(const Topology& topology, ElementId router, NodeId destination,
                          const Row& row, const std::string& path) {
    for_each_bit(ports_of(row.outputs), [&](int port) {
      const auto link = topology.link_from(port_of(router.value, port));
      const LinkEnd* end = link ? &topology.links()[link->value].to : nullptr;
      if (end != nullptr && std::holds_alternative<ElementPort>(*end)) return;
      throw InputError{
          fmt::format("{}:{}: a packet for node {} leaves router {} by port {}, which {}", path,
                      row.line, destination.value, router.value, port,
                      end ? "leads to " + to_string(*end) : "has no cable")};
    });
  }

  [[noreturn]] void fail(const std::string& problem) const {
    throw InputError{fmt::format("{}:{}: {}", path_, line_, problem)};
  }

  void read_line(std::string_view line) {
    std::vector<std::string> cells;
    for (Words words{line, kSeparators}; !words.peek().empty();) {
      cells.push_back(lower_case(words.take()));
    }
    if (cells.empty() || cells == std::vector<std::string>{"sep="}) return;  // Excel's hint
    if (has_gap(line)) fail("a value is missing between two separators; write * for any");
    if (cells[0] == "version" || cells[0] == "escape") {
      read_setting(cells);
    } else if (std::ranges::count(kColumns, cells[0]) > 0) {
      read_header(cells);
    } else {
      read_row(cells);
    }
  }

  void read_setting(const std::vector<std::string>& cells) {
    if (cells.size() != 2) fail(fmt::format("'{}' takes one value", cells[0]));
    if (cells[0] == "escape") {
      escape_vcs_ |= read_set(cells[1], "vc", vcs_);
    } else if (!number_between(cells[1], kVersion, kVersion)) {
      fail(fmt::format("this Weft reads route files of version {}, not {}", kVersion,
                       describe(cells[1])));
    }
  }

  // The header gives the order of the columns.
  void read_header(const std::vector<std::string>& cells) {
    for (const std::string& cell : cells) {
      if (std::ranges::count(kColumns, cell) > 0) continue;
      fail(fmt::format("there is no column {}; {}", describe(cell), kRowForm));
    }
    for (std::size_t i = 0; i < kColumns.size(); ++i) {
      columns_[i] = std::ranges::find(cells, kColumns[i]) - cells.begin();
      if (columns_[i] < std::min(cells.size(), kColumns.size())) continue;
      fail(fmt::format("the header needs {} among its first six columns", kColumns[i]));
    }
    for (std::size_t i = kColumns.size(); i < cells.size(); ++i) {
      if (cells[i] == (i % 2 == 0 ? "out_port" : "out_vc")) continue;
      fail(fmt::format("only pairs of out_port and out_vc may follow the sixth column, not {}",
                       describe(cells[i])));
    }
  }

  void read_row(const std::vector<std::string>& cells) {
    if (cells[0].find_first_of("0123456789*-") != 0) {
      fail(
          fmt::format("expected a row, a header, 'version' or 'escape', found {}; start a title "
                      "or a comment with #",
                      describe(cells[0])));
    }
    if (cells.size() < kColumns.size() || cells.size() % 2 != 0) {
      fail(fmt::format("this row has {} values; {}, and then any more pairs of out_port and out_vc",
                       cells.size(), kRowForm));
    }
    const auto cell = [&](int column) { return cells[columns_[column]]; };
    Row row{.line = line_,
            .routers = read_range(cell(0), "router", topology_.elements()),
            .in_ports = read_set(cell(1), "port", topology_.ports()),
            .in_vcs = read_set(cell(2), "vc", vcs_),
            .destinations = read_range(cell(3), "destination", topology_.nodes()),
            .outputs = read_outputs(cell(4), cell(5))};
    for (std::size_t i = kColumns.size(); i < cells.size(); i += 2) {
      row.outputs = either(row.outputs, read_outputs(cells[i], cells[i + 1]));
    }
    check_delivery(row);
    if (!rows_->has_room_for(row)) {
      fail(
          fmt::format("at most {} rows may share a router (or have ranges of routers) and a "
                      "destination (or have ranges of them)",
                      Rows::kMaxChain));
    }
    if (const Row* earlier = rows_->hiding(row)) {
      fail(
          fmt::format("this row can never apply, because line {} comes first; to permit several "
                      "outputs, list them on one row",
                      earlier->line));
    }
    rows_->add(row);
  }

  // A packet at its destination's router is delivered without a row. One that is only for such
  // packets, and sends them elsewhere, would be ignored.
  void check_delivery(const Row& row) const {
    const auto [first, last] = row.destinations;
    const auto [router, port] = graph_of(topology_).exit(NodeId{first});
    if (first != last || row.routers.first != router.value || row.routers.last != router.value) {
      return;
    }
    if (ports_of(row.outputs) == only_port(port.value)) return;
    fail(fmt::format("router {} always delivers to node {}, by port {}; remove this row",
                     router.value, first, port.value));
  }

  OutputChannels read_outputs(std::string_view ports, std::string_view vcs) const {
    const PortSet permitted = read_set(ports, "port", topology_.ports());
    return on_ports(permitted, read_set(vcs, "vc", vcs_));
  }

  // Such as 3, 0-3, 2-* or *.
  Range read_range(std::string_view text, std::string_view what, int count) const {
    if (text == "*") return {0, count - 1};
    const auto dash = text.find('-');
    const std::string_view end = dash == std::string_view::npos ? text : text.substr(dash + 1);
    const auto first = number_between(text.substr(0, dash), 0, count - 1);
    const auto last = end == "*" ? count - 1 : number_between(end, first.value_or(0), count - 1);
    if (!first || !last) {
      fail(fmt::format("expected a {} from 0 to {}, a rising range of them, or *, found {}", what,
                       count - 1, describe(text)));
    }
    return {*first, *last};
  }

  // Ranges of ports or virtual channels, joined by |.
  std::uint16_t read_set(std::string_view text, std::string_view what, int count) const {
    const auto bar = text.find('|');
    const auto [first, last] = read_range(text.substr(0, bar), what, count);
    const VcMask members = VcRange{first, last - first + 1}.mask();
    if (bar == std::string_view::npos) return members;
    if (std::ranges::count(text, '|') >= kMaxVcs) {
      fail(fmt::format("too many {}s in one value", what));
    }
    return members | read_set(text.substr(bar + 1), what, count);
  }

  std::string path_;
  const Topology& topology_;
  int vcs_;
  std::shared_ptr<Rows> rows_;
  int line_ = 1;
  std::array<std::size_t, kColumns.size()> columns_{0, 1, 2, 3, 4, 5};
  VcMask escape_vcs_ = 0;
};

}  // namespace
}  // namespace weft::topo

namespace weft {

RoutingFunction read_route_file(const std::string& path, const Topology& topology) {
  if (!topology.routers()) {
    throw InputError{
        fmt::format("{}: a route file needs routers, and {} is not built from them: "
                    "add --switch router",
                    path, topology.name())};
  }
  return topo::RouteFileReader{path, topology}.read();
}

}  // namespace weft
