#pragma once

namespace tw {

/// A group of related commands in the window's menus. An action in `None` is only in the palette.
enum class Menu {
    None,
    Sites,
    Profile,
    Sync,
    Program,
    Files,
    Table,
    Undo,
    Open,
    Show,
    Organise,
    Edit,
    Projects,
    Permissions,
    Data,
    Tasks,
    Subscriptions,
    Webhooks,
    Users,
    Licences,
    Groups,
    GroupSets,
    Share,
    Retire,
    Theme,
    Graph,
    Go,
    Pages,
    Help,
    Support,
};

} // namespace tw
