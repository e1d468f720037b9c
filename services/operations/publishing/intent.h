#pragma once

#include "services/operations/publishing/backup.h"

namespace tw {

/// The logins of an item's connections, and those among them whose password is embedded.
struct ItemLogins {
    QList<Login> all;
    QList<Login> embedded;

    void code(Codec& codec) {
        codec("all", all);
        codec("embedded", embedded);
    }
};

/// What a step knows that takes back an overwrite.
struct Undoing {
    /// The revision that the saved file was.
    qint64 revision = 0;
    /// If the overwrite stopped half-way: the columns as it left them, and as they were before.
    Values left;
    Values wanted;
    /// What the overwrite cost, and comes back now.
    QList<Belonging> belongings;
    /// As the overwrite left them. Any other is somebody else's work.
    std::optional<ItemLogins> logins;
    /// The texts of the hazards that only take back the overwrite's own work.
    QStringList ownHazards;

    void code(Codec& codec);
};

/// What a publish is to bring about.
struct PublishIntent {
    FileOrigin origin;
    /// Its name and project, and perhaps its description, tabs, and flags for Bridge and encryption.
    Values values;
    QStringList hiddenSheets;
    /// To be shown, though they were hidden in the workbook that is overwritten.
    QStringList shownSheets;
    bool skipsConnectionCheck = false;
    bool overwrites = false;
    /// Its description, tabs and hidden sheets take the place of those of the item that is overwritten.
    bool replacesSettings = false;
    /// That the item is to have, and not to have. Others are left alone.
    QStringList tags;
    QStringList unwantedTags;

    /// The account whose password was given, and perhaps its host. It goes to the connections that use that account.
    Login givenLogin;
    /// If none does, it takes the place of the account on the file's one host.
    bool mayChangeAccount = false;
    /// Those whose passwords it embeds. Each password is a secret of the step, named by `secretNameOf`.
    QList<Login> logins;
    /// Those that the file had embedded where it comes from.
    QList<Login> formerLogins;

    // For an item that is made again.
    /// The ids that its views had, by their names.
    QMap<QString, QString> formerViews;
    /// The keys of the belongings that the plan gives back to it.
    QStringList formerKeys;

    std::optional<Undoing> undoing;

    void code(Codec& before, Codec& after);
};

/// "svc on db.example.com".
QString secretNameOf(const Login& login);
/// The logins whose embedded passwords can be given again.
QList<Login> passwordsIn(const Inventory& inventory);
/// Whether it is to the same host as the same account, whatever the port.
bool isSameAccount(const Login& first, const Login& second);

} // namespace tw
