# One policy for every repository of an organisation. Put it in a repository of its own and write
#   extends: acme/policies/cardwarden.yml@main
# in each .github/cardwarden.yml, or let the bot apply it as cardwarden.yml in the `.github` repository.

deny:
  - capability: tool
    name: ["payments.*", "delete_namespace", "Bash(kubectl delete namespace*)"]
    except: ["payments.read"]
    reason: Payments go through the ledger service, and only people delete namespaces.
  - capability: host
    except: ["*.acme.example", "localhost"]
    when: { format: a2a }
    reason: Our agents are served from our own hosts.

approval:
  required: 1
  never: ["@release-agent"]
  rules:
    # A file's owners are asked only when an agent gains authority, and not for every edit.
    - from: [CODEOWNERS]
    - when: { capability: tool, name: "prod.*" }
      from: ["@acme/sre"]
    - when: { format: rail, level: L4 }
      required: 2
      from: ["@acme/risk"]
    # What an agent advertises needs no approval otherwise.
    - when: { format: a2a, capability: skill }
      always: true
