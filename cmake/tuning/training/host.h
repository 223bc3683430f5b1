// Ordinary host code, for the parser and for template instantiation.
#pragma once

#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

struct Body {
  float Place[3];
  float Mass;
};

template <typename T> class Registry {
public:
  using Entry = std::variant<T, std::string, std::function<T(int)>>;

  void add(const std::string &Name, Entry New) {
    Entries[Name].push_back(std::make_shared<Entry>(std::move(New)));
  }

  std::optional<std::tuple<std::string, T>> first() const {
    for (const auto &[Name, List] : Entries)
      if (const T *Found = std::get_if<T>(List.front().get()))
        return std::make_tuple(Name, *Found);
    return std::nullopt;
  }

private:
  std::map<std::string, std::vector<std::shared_ptr<Entry>>> Entries;
};

inline std::string describe(std::vector<Body> Bodies) {
  std::sort(Bodies.begin(), Bodies.end(),
            [](auto &A, auto &B) { return A.Mass < B.Mass; });
  Registry<Body> Known;
  Known.add("lightest", Bodies.front());
  std::ostringstream Text;
  if (auto First = Known.first())
    Text << std::get<0>(*First) << ' ' << std::get<1>(*First).Mass;
  return Text.str();
}
