// Reads a waveform back with GTKWave's library.
#pragma once

#include <gtkwave/fstapi.h>

#include <array>
#include <map>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace weft {

class WaveFile {
 public:
  explicit WaveFile(const std::string& path)
      : reader_{fstReaderOpen(path.c_str()), fstReaderClose} {
    if (!reader_) throw std::runtime_error{"cannot read " + path};
    read_names();
  }

  bool has(const std::string& signal) const { return signals_.contains(signal); }

  unsigned long long value_at(const std::string& signal, int cycle) {
    std::array<char, 128> bits{};
    fstReaderGetValueFromHandleAtTime(reader_.get(), cycle, signals_.at(signal).handle,
                                      bits.data());
    return std::stoull(bits.data(), nullptr, 2);
  }

  // Of an enumeration whose values count from 0.
  std::string name_at(const std::string& signal, int cycle) {
    return enumerations_.at(signals_.at(signal).enumeration).at(value_at(signal, cycle));
  }

 private:
  struct Signal {
    fstHandle handle = 0;
    std::uint64_t enumeration = 0;
  };

  void read_names() {
    std::string scope;
    std::uint64_t enumeration = 0;  // an attribute comes before its signal
    while (const fstHier* entry = fstReaderIterateHier(reader_.get())) {
      if (entry->htyp == FST_HT_SCOPE) {
        scope = fstReaderPushScope(reader_.get(), entry->u.scope.name, nullptr);
      } else if (entry->htyp == FST_HT_UPSCOPE) {
        scope = fstReaderPopScope(reader_.get());
      } else if (entry->htyp == FST_HT_ATTRBEGIN && entry->u.attr.subtype == FST_MT_ENUMTABLE) {
        enumeration = entry->u.attr.arg;
        if (entry->u.attr.name_length > 0) read_enumeration(enumeration, entry->u.attr.name);
      } else if (entry->htyp == FST_HT_VAR) {
        const std::string name = entry->u.var.name;
        signals_[scope + "." + name.substr(0, name.find(' '))] = {entry->u.var.handle, enumeration};
        enumeration = 0;
      }
    }
  }

  // The table is its name, its size, the names, and then their values.
  void read_enumeration(std::uint64_t number, const std::string& table) {
    std::istringstream words{table};
    std::string type;
    std::size_t size = 0;
    words >> type >> size;
    std::vector<std::string>& names = enumerations_[number] = std::vector<std::string>(size);
    for (std::string& name : names) words >> name;
  }

  std::unique_ptr<void, void (*)(void*)> reader_;
  std::map<std::string, Signal> signals_;
  std::map<std::uint64_t, std::vector<std::string>> enumerations_;
};

}  // namespace weft
